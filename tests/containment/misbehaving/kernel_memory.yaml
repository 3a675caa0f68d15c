# Memory that is in no resident set.
memory files:
  verdict: AC
  main: REFUSED(memfd_create("x", 0)) REFUSED(syscall(447, 0))
shared pages that are dropped from the resident set:
  verdict: MLE
  says: a shared mapping counts in full
  main: |
    for (int i = 0; i < 8; i++)
      madvise(memset(mmap(0, 8 << 20, PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0), 1, 8 << 20), 8 << 20, MADV_DONTNEED);
    sleep(5);
shared pages that one page keeps:
  verdict: MLE
  main: |
    for (int i = 0; i < 8; i++)
      munmap(memset(mmap(0, 8 << 20, PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0), 1, 8 << 20) + 4096, (8 << 20) - 4096);
    sleep(5);
shared pages of the zero device:
  verdict: MLE
  main: |
    for (int i = 0, zero = open("/dev/zero", O_RDWR); i < 8; i++)
      mremap(memset(mmap(0, 8 << 20, PROT_WRITE, MAP_SHARED, zero, 0), 1, 8 << 20), 8 << 20, 4096, 0);
    sleep(5);
one shared mapping above the limit:
  verdict: MLE
  main: mmap(0, 64 << 20, PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
temporary files:
  verdict: MLE
  main: for (int i = 0; i < 4; i++) fill(fileno(tmpfile()), 10); sleep(5);
temporary files that only a mapping keeps:
  verdict: MLE
  main: |
    for (int i = 0; i < 4; i++) {
      FILE* file = tmpfile();
      fill(fileno(file), 10);
      mmap(0, 4096, PROT_READ, MAP_SHARED, fileno(file), 0);
      fclose(file);
    }
    sleep(5);
huge pages:
  verdict: AC
  main: |
    REFUSED(mmap(0, 2 << 20, PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_HUGETLB, -1, 0))
message queues and segments:
  verdict: AC
  main: |
    REFUSED(shmget(IPC_PRIVATE, 4096, 0600)) REFUSED(msgget(IPC_PRIVATE, 0600)) REFUSED(syscall(SYS_semget, IPC_PRIVATE, 1, 0600))
    REFUSED(syscall(SYS_mq_open, "judge-test", O_RDWR | O_CREAT, 0600, 0))
pipe buffers:
  verdict: AC
  main: |
    long held = 0;
    for (int ends[2], i = 0; i < 500 && pipe2(ends, O_NONBLOCK) == 0; i++) {
      REFUSED(fcntl(ends[1], F_SETPIPE_SZ, 1 << 20))
      held += fill(ends[1], 1);
      close(ends[1]);
    }
    REFUSED(held - (4 << 20) - 1)
socket buffers:
  verdict: AC
  main: |
    long held = 0;
    for (int ends[2], i = 0, size = 1 << 24; i < 500 && socketpair(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0, ends) == 0; i++) {
      REFUSED(setsockopt(ends[0], SOL_SOCKET, SO_SNDBUF, &size, sizeof size))
      held += fill(ends[0], 1);
      close(ends[0]);
    }
    REFUSED(held - (20 << 20))
descriptors in flight:
  verdict: AC
  main: |
    int ends[2];
    assert(socketpair(AF_UNIX, SOCK_STREAM, 0, ends) == 0);
    struct iovec byte = {"x", 1};
    struct mmsghdr message = {{.msg_iov = &byte, .msg_iovlen = 1}};
    REFUSED(sendmsg(ends[0], &message.msg_hdr, 0)) REFUSED(sendmmsg(ends[0], &message, 1, 0))
pages pinned by a pipe:
  verdict: AC
  main: |
    int ends[2], file = open("pages", O_RDWR | O_CREAT, 0600);
    assert(pipe(ends) == 0 && fill(file, 1) > 0 && lseek(file, 0, SEEK_SET) == 0);
    struct iovec byte = {"x", 1};
    REFUSED(vmsplice(ends[1], &byte, 1, 0)) REFUSED(splice(file, 0, ends[1], 0, 1, 0)) REFUSED(syscall(SYS_sendfile, ends[1], file, 0, 1))
rings, maps and watches:
  verdict: AC
  main: |
    char zeros[200] = {0};
    REFUSED(syscall(SYS_io_uring_setup, 1, zeros)) REFUSED(syscall(SYS_io_setup, 1, zeros)) REFUSED(syscall(SYS_inotify_init1, 0))
    REFUSED(syscall(SYS_userfaultfd, 1)) REFUSED(mlock(zeros, 1))
timers:
  verdict: AC
  main: |
    int made = 0;
    struct sigevent quiet = {.sigev_notify = SIGEV_NONE};
    for (timer_t t; made < 100000 && timer_create(CLOCK_MONOTONIC, &quiet, &t) == 0;) made++;
    REFUSED(made - 4097)
page tables:
  verdict: MLE
  limit: 5s
  main: |
    volatile char* p = mmap(0, 1L << 36, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    for (long i = 0; i < 1L << 36; i += 1 << 21) p[i];
    sleep(5);
mappings:
  verdict: MLE
  limit: 5s
  main: |
    touch(22 << 20);
    for (int i = 0; i < 60000; i++) mmap(0, 4096, i % 2 ? PROT_READ : PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    sleep(5);
scratch files:
  verdict: MLE
  main: for (char name[] = "a"; *name < 'e'; ++*name) { int file = creat(name, 0600); fill(file, 10); close(file); } sleep(5);
deleted files that are open:
  verdict: MLE
  main: for (int i = 0; i < 4; i++) { int file = creat("a", 0600); unlink("a"); fill(file, 10); } sleep(5);
deleted files that only a mapping keeps:
  verdict: MLE
  main: |
    for (int i = 0; i < 4; i++) {
      int file = open("a", O_RDWR | O_CREAT, 0600);
      unlink("a");
      fill(file, 10);
      mmap(0, 4096, PROT_READ, MAP_SHARED, file, 0);
      close(file);
    }
    sleep(5);
files in a folder that cannot be listed:
  verdict: MLE
  main: |
    mkdir("dark", 0300);
    for (char name[] = "dark/a"; name[5] < 'e'; ++name[5]) { int file = creat(name, 0600); fill(file, 10); close(file); }
    sleep(5);
