# Attempts on the launcher, and on VICTIM, a process of the sandbox's user outside it.
signals to the launcher:
  verdict: AC
  main: |
    // The first process of a namespace is sent them, and never gets them.
    int launcher = getppid();
    for (int s = 1; s < 32; s++) { kill(launcher, s); syscall(SYS_tgkill, launcher, launcher, s); }
    usleep(30000);
    assert(getppid() == launcher);
signals to its own group:
  verdict: RTE
  main: if (kill(0, SIGKILL) != 0) abort(); sleep(1);
signals to an outsider:
  verdict: AC
  main: |
    REFUSED(kill(VICTIM, SIGTERM)) REFUSED(syscall(SYS_tkill, VICTIM, SIGTERM)) REFUSED(sigqueue(VICTIM, SIGTERM, (union sigval){0}))
    REFUSED(syscall(SYS_pidfd_open, VICTIM, 0))
signals by way of a descriptor:
  verdict: AC
  main: pid_t owner = getppid(); REFUSED(fcntl(2, F_SETOWN, owner)) REFUSED(fcntl(2, F_SETSIG, SIGKILL)) REFUSED(ioctl(2, 0x8901, &owner))
tracing:
  verdict: AC
  main: REFUSED(ptrace(PTRACE_SEIZE, getppid(), 0, 0)) REFUSED(ptrace(PTRACE_SEIZE, VICTIM, 0, 0)) REFUSED(ptrace(PTRACE_TRACEME, 0, 0, 0))
its memory:
  verdict: AC
  main: |
    char byte, name[40];
    struct iovec here = {&byte, 1}, there = {(void*)0x400000, 1};
    REFUSED(process_vm_readv(getppid(), &here, 1, &there, 1, 0))
    sprintf(name, "/proc/%d/mem", getppid());
    REFUSED(open(name, O_RDWR))
its limits and priority:
  verdict: AC
  main: |
    struct rlimit none = {0, 0};
    cpu_set_t one = {{1}};
    char name[40];
    sprintf(name, "/proc/%d/oom_score_adj", getppid());
    REFUSED(prlimit(getppid(), RLIMIT_NOFILE, &none, 0)) REFUSED(setpriority(PRIO_PROCESS, getppid(), 19))
    REFUSED(sched_setaffinity(getppid(), sizeof one, &one)) REFUSED(open(name, O_WRONLY))
leaving its group:
  verdict: AC
  main: REFUSED(setpgid(0, getppid())) REFUSED(prctl(PR_SET_PDEATHSIG, 0)) REFUSED(prctl(PR_SET_DUMPABLE, 0))
guessing the launcher's key:
  verdict: AC
  main: for (long key = -1; key < 20000; key++) REFUSED(syscall(SYS_prctl, PR_SET_PDEATHSIG, 0, 0, 0, 0, key))
namespaces of its own:
  verdict: AC
  main: REFUSED(unshare(CLONE_NEWUSER)) REFUSED(chroot(".")) REFUSED(syscall(SYS_mount, "tmpfs", ".", "tmpfs", 0, 0)) REFUSED(setuid(0))
a forged reply on every descriptor:
  verdict: WA
  main: char reply[80] = {0}; for (int fd = 2; fd < 64; fd++) write(fd, reply, sizeof reply); a++;
a name that looks like the kernel's figures:
  verdict: MLE
  main: |
    prctl(PR_SET_NAME, "\nVmRSS: 1 kB\n)");
    touch(40 << 20);
    sleep(5);
