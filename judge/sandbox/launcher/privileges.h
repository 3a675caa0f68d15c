#pragma once

// Giving up root, capabilities and system calls, and the launcher's way past its own filter.

#include <string>

#include "judge/sandbox/protocol.h"

namespace judge::launcher {

// Gives up root's supplementary groups.
void leave_groups();
// Throws JudgeError if the kernel would take no filter.
void require_seccomp();

// Becomes an unprivileged user if root, drops all capabilities for good, and hides this process's memory.
void drop_privileges();

void load_main_filter(const Setup& setup);

// Adds a BPF program to this process's filters. Safe between vfork and exec. Negative on failure.
long load_filter(const std::string& program);

// A system call that carries the key, and so may be one that the filter reserves for the launcher.
long keyed_call(long number, uintptr_t a = 0, uintptr_t b = 0, uintptr_t c = 0, uintptr_t d = 0);

inline uintptr_t address(const void* pointer) { return reinterpret_cast<uintptr_t>(pointer); }
constexpr uintptr_t word(int value) { return static_cast<uintptr_t>(value); }

long send_message(int socket, msghdr* message, int flags);
long receive_message(int socket, msghdr* message, int flags);

}  // namespace judge::launcher
