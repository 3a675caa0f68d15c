#pragma once

// Gives up root, capabilities and system calls, and provides keyed_call(), with which the launcher gets past
// its own seccomp filter.

#include <string>

#include <linux/filter.h>

#include <cstring>

#include "judge/core/sandbox/protocol.h"

namespace judge::launcher {

// Gives up root's supplementary groups.
void leave_groups();

// Switches to an unprivileged user if this process is root, drops all capabilities permanently, and makes
// this process's memory unreadable to others.
void drop_privileges();

// Returns whether a seccomp filter can hand system calls to this process. That needs Linux 5.9, and fails if
// a container runtime is already supervising the process in that way.
bool can_supervise();
// Loads `setup.filter`. If `supervised` is set, returns the listener, which is the descriptor on which the
// Supervisor receives system calls. Otherwise returns a closed Fd.
Fd load_main_filter(const LauncherSetup& setup, bool supervised);

// Adds a BPF program to this process's seccomp filters. It is safe to call between vfork and exec. Returns a
// negative number on failure.
long load_filter(const std::string& program, uintptr_t flags = 0);

// Replaces the constant of each instruction of a BPF program with `change(constant, is_result)`. `is_result`
// is true for a return instruction.
void rewrite_bpf_constants(std::string& program, const auto& change) {
  for (size_t at = 0; at < program.size(); at += sizeof(sock_filter)) {
    sock_filter instruction{};
    std::memcpy(&instruction, &program[at], sizeof instruction);
    instruction.k = change(instruction.k, BPF_CLASS(instruction.code) == BPF_RET);
    std::memcpy(&program[at], &instruction, sizeof instruction);
  }
}

// Makes a system call with the secret key as its sixth argument. The seccomp filter requires the key for the
// calls that only the launcher may make.
long keyed_call(long number, uintptr_t a = 0, uintptr_t b = 0, uintptr_t c = 0, uintptr_t d = 0);

// pointer_arg() and int_arg() convert a value to an argument for keyed_call().
inline uintptr_t pointer_arg(const void* pointer) { return reinterpret_cast<uintptr_t>(pointer); }
constexpr uintptr_t int_arg(int value) { return static_cast<uintptr_t>(value); }

// These functions are sendmsg() and recvmsg(), made through keyed_call().
long send_message(int socket, msghdr* message, int flags);
long receive_message(int socket, msghdr* message, int flags);

}  // namespace judge::launcher
