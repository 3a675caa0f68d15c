#pragma once

// Boost.Process under one name, wherever the installed release keeps version 1. Heavy: for .cpp files only.

#define BOOST_PROCESS_USE_STD_FS
// Boost goes by POSIX, which has dropped vfork. Linux has not.
#define BOOST_POSIX_HAS_VFORK 1

#if __has_include(<boost/process/v1/child.hpp>)
#include <boost/process/v1/args.hpp>
#include <boost/process/v1/child.hpp>
#include <boost/process/v1/env.hpp>
#include <boost/process/v1/exe.hpp>
#include <boost/process/v1/extend.hpp>
#include <boost/process/v1/posix.hpp>
namespace judge {
namespace process = boost::process::v1;
}
#else
#include <boost/process/args.hpp>
#include <boost/process/child.hpp>
#include <boost/process/env.hpp>
#include <boost/process/exe.hpp>
#include <boost/process/extend.hpp>
#include <boost/process/posix.hpp>
namespace judge {
namespace process = boost::process;
}
#endif
