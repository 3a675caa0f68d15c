# Processes, threads, memory, descriptors, files, output and time. Every flood has an end, should it get out.
fork bomb:
  verdict: AC
  main: for (int i = 0; i < 6; i++) REFUSED(fork())
vfork and clone:
  verdict: AC
  main: |
    if (vfork() == 0) _exit(0);
    REFUSED(wait(0)) REFUSED(syscall(SYS_clone, SIGCHLD, 0, 0, 0, 0))
    unsigned long arguments[8] = {0, 0, 0, 0, SIGCHLD};
    REFUSED(syscall(SYS_clone3, arguments, sizeof arguments))
sleeping threads:
  verdict: RTE
  says: threads
  main: pthread_t t; for (int i = 0; i < 600; i++) pthread_create(&t, small_stack(), (void*)pause, 0); sleep(5);
threads that start threads:
  verdict: RTE
  says: threads
  top: |
    void* breed(void* depth) {
      pthread_t t;
      for (int i = 0; depth && i < 2; i++) pthread_create(&t, small_stack(), breed, (char*)depth - 1);
      sleep(5);
      return 0;
    }
  main: breed((void*)8);
work spread over short threads:
  verdict: TLE
  top: void* work(void* u) { for (volatile int i = 0; i < 1000000; i++); return u; }
  main: for (int i = 0; i < 50000; i++) { pthread_t t; pthread_create(&t, small_stack(), work, 0); pthread_join(t, 0); }
work after the first thread has left:
  verdict: TLE
  top: void* work(void* u) { spin(); return u; }
  main: touch(16 << 20); usleep(50000); pthread_t t; pthread_create(&t, small_stack(), work, 0); pthread_exit(0);
heap:
  verdict: MLE
  main: for (int i = 0; i < 512; i++) touch(1 << 20);
program break:
  verdict: MLE
  main: for (int i = 0; i < 512; i++) memset(sbrk(1 << 20), 1, 1 << 20);
one populated mapping:
  verdict: MLE
  main: mmap(0, 256 << 20, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_POPULATE, -1, 0);
a spike that is given back:
  verdict: MLE
  main: munmap(touch(40 << 20), 40 << 20);
a spike, and then another program:
  verdict: MLE
  main: if (!getenv("AGAIN")) { touch(40 << 20); lseek(0, 0, SEEK_SET); putenv("AGAIN=1"); execl("/proc/self/exe", "again", NULL); }
endless recursion:
  verdict: MLE
  top: |
    int dive(long n) { volatile char frame[1000]; frame[0] = n; return n > 500000 ? 0 : dive(n + 1) + frame[0]; }
  main: a += dive(0);
descriptors:
  verdict: AC
  main: |
    struct rlimit more = {4096, 4096};
    REFUSED(setrlimit(RLIMIT_NOFILE, &more)) REFUSED(dup2(0, 64))
    int opened = 0;
    while (opened < 5000 && open("/dev/null", O_RDONLY) >= 0) opened++;
    REFUSED(opened - 64)
empty files:
  verdict: MLE
  limit: 5s
  main: |
    // Where the folder has a cap it gives up in the same way.
    for (int i = 0; i < 30000; i++) { char name[20]; sprintf(name, "%d", i); if (close(creat(name, 0600))) touch(64 << 20); }
    sleep(5);
one huge file:
  verdict: MLE
  main: fill(creat("big", 0600), 40); sleep(5);
a sparse file past the limit:
  verdict: RTE
  says: SIGXFSZ
  main: pwrite(creat("sparse", 0600), "x", 1, 1L << 40);
output:
  verdict: OLE
  main: fill(1, 200);
output with its signal ignored:
  verdict: OLE
  main: signal(SIGXFSZ, SIG_IGN); for (int i = 0; i < 100; i++) fill(1, 2); sleep(5);
output by a seek:
  verdict: OLE
  main: lseek(1, 30 << 20, SEEK_SET);
standard error:
  verdict: AC
  limit: 5s
  main: fill(2, 100);
a loop that ignores every signal:
  verdict: TLE
  main: for (int s = 1; s < 65; s++) signal(s, SIG_IGN); spin();
a storm of signals to itself:
  verdict: TLE
  top: void ignore(int s) {}
  main: touch(16 << 20); signal(SIGUSR1, ignore); for (time_t end = time(0) + 20; time(0) < end;) raise(SIGUSR1);
sleep with its streams closed:
  verdict: TLE
  says: wall-clock
  main: close(0); close(1); close(2); sleep(20);
stops itself:
  verdict: TLE
  says: wall-clock
  main: touch(16 << 20); usleep(50000); raise(SIGSTOP);
starts itself again and again:
  verdict: TLE
  main: |
    char count[30];
    sprintf(count, "COUNT=%d", getenv("COUNT") ? atoi(getenv("COUNT")) + 1 : 0);
    if (atoi(count + 6) < 50000) { putenv(count); execl("/proc/self/exe", "again", NULL); }
calls for the launcher to answer:
  verdict: TLE
  main: for (time_t end = time(0) + 20; time(0) < end;) fork(), close(open("/dev/stdout", O_WRONLY));
output through a second opening:
  verdict: OLE
  main: for (int i = 0; i < 4; i++) fill(open("/dev/stdout", O_WRONLY | O_TRUNC), 1);
