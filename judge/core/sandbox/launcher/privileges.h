#pragma once

// Giving up root, capabilities and system calls, and the launcher's way past its own filter.

#include <string>

#include <linux/filter.h>

#include <cstring>

#include "judge/core/sandbox/protocol.h"

namespace judge::launcher {

// Gives up root's supplementary groups.
void leave_groups();

// Becomes an unprivileged user if root, drops all capabilities for good, and hides this process's memory.
void drop_privileges();

// Whether a filter can hand calls to this process. That needs Linux 5.9, and that no container does the same.
bool can_supervise();
// Returns the listener for those calls, if it is to be supervised.
Fd load_main_filter(const LauncherSetup& setup, bool supervised);

// Adds a BPF program to this process's filters. Safe between vfork and exec. Negative on failure.
long load_filter(const std::string& program, uintptr_t flags = 0);

// Replaces the constant of each instruction of a BPF program by change(constant, is_result).
void change_constants(std::string& program, const auto& change) {
  for (size_t at = 0; at < program.size(); at += sizeof(sock_filter)) {
    sock_filter instruction{};
    std::memcpy(&instruction, &program[at], sizeof instruction);
    instruction.k = change(instruction.k, BPF_CLASS(instruction.code) == BPF_RET);
    std::memcpy(&program[at], &instruction, sizeof instruction);
  }
}

// A system call that carries the key, and so may be one that the filter reserves for the launcher.
long keyed_call(long number, uintptr_t a = 0, uintptr_t b = 0, uintptr_t c = 0, uintptr_t d = 0);

inline uintptr_t address(const void* pointer) { return reinterpret_cast<uintptr_t>(pointer); }
constexpr uintptr_t word(int value) { return static_cast<uintptr_t>(value); }

long send_message(int socket, msghdr* message, int flags);
long receive_message(int socket, msghdr* message, int flags);

}  // namespace judge::launcher
