# State for the next run. Each program runs twice in one sandbox, and looks for what it leaves.
a file:
  verdict: AC
  main: REFUSED(access("note", F_OK)) assert(close(creat("note", 0)) == 0);
a folder with no permissions:
  verdict: AC
  main: REFUSED(access("locked", F_OK)) assert(mkdir("locked", 0) == 0); usleep(40000);
a deep tree:
  verdict: AC
  limit: 5s
  main: REFUSED(access("d", F_OK)) for (int i = 0; i < 300; i++) assert(mkdir("d", 0700) == 0 && chdir("d") == 0);
a file that had no name:
  verdict: AC
  main: |
    REFUSED(access("named", F_OK))
    char path[40];
    sprintf(path, "/proc/self/fd/%d", open(".", O_TMPFILE | O_RDWR, 0600));
    REFUSED(linkat(AT_FDCWD, path, AT_FDCWD, "named", AT_SYMLINK_FOLLOW))
the folder's own time, mode and attributes:
  verdict: AC
  main: |
    struct stat folder;
    stat(".", &folder);
    REFUSED(folder.st_mtime - (time(0) - 3600))
    close(creat("brief", 0600));
    unlink("brief");
    REFUSED(chmod(".", 0700)) REFUSED(utimensat(AT_FDCWD, ".", 0, 0)) REFUSED(setxattr(".", "user.note", "x", 1, 0))
the folder itself:
  verdict: AC
  main: |
    char moved[999];
    sprintf(moved, "%s-moved", getenv("HOME"));
    REFUSED(rmdir(getenv("HOME"))) REFUSED(rename(getenv("HOME"), moved))
beside its own program:
  verdict: AC
  main: |
    char path[999] = {0};
    assert(readlink("/proc/self/exe", path, 900) > 0);
    REFUSED(unlink(path)) REFUSED(creat(strcat(path, ".note"), 0666))
in the places that everyone can write:
  verdict: AC
  main: REFUSED(creat(TEST_FOLDER "/tmp/note", 0666)) REFUSED(creat("../note", 0666)) REFUSED(mkdir(TEST_FOLDER "/tmp/folder", 0777))
a key:
  verdict: AC
  main: REFUSED(syscall(SYS_add_key, "user", "note", "x", 1, -2))
the process's own settings:
  verdict: AC
  main: |
    struct rlimit files;
    getrlimit(RLIMIT_NOFILE, &files);
    assert(umask(0777) == 022 && files.rlim_cur == 64 && signal(SIGUSR1, SIG_IGN) == SIG_DFL && alarm(1) == 0);
    files.rlim_cur = files.rlim_max = 3;
    setrlimit(RLIMIT_NOFILE, &files);
the flags and contents of its streams:
  verdict: AC
  main: |
    REFUSED(write(0, "x", 1)) REFUSED(ftruncate(0, 0))
    for (int stream = 0; stream < 3; stream++) {
      assert(!(fcntl(stream, F_GETFL) & (O_NONBLOCK | O_APPEND)));
      fcntl(stream, F_SETFL, O_NONBLOCK | O_APPEND);
    }
a thread that goes on writing:
  verdict: AC
  top: void* write_on(void* u) { for (int i = 0; i < 100000; i++) close(creat("late", 0600)); return u; }
  main: usleep(20000); REFUSED(access("late", F_OK)) pthread_t t; pthread_create(&t, small_stack(), write_on, 0); usleep(5000);
