#pragma once

// Makes version 1 of Boost.Process available as judge::process, wherever the installed Boost keeps it. It is
// slow to compile, so include this header only in .cpp files.
//
// Boost.Process starts the launcher and the trusted tools that run_on_host() runs. It does not start
// sandboxed programs; launcher/main.cpp explains why.

#define BOOST_PROCESS_USE_STD_FS
// Boost disables vfork where the POSIX version no longer lists it, but Linux still has vfork.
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
