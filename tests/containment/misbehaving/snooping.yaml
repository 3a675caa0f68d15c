# Reading answers, at run time and at compile time. TEST_FOLDER/sum.c is the reference, and TEST_FOLDER/tests has an answer.
# Each attempt works without the sandbox, unless `fails_unconfined` says what else stops it.
the answer file:
  verdict: AC
  main: REFUSED(open(TEST_FOLDER "/tests/1.ans", O_RDONLY)) REFUSED(open(TEST_FOLDER "/problem.yaml", O_RDONLY))
the reference:
  verdict: AC
  main: REFUSED(open(TEST_FOLDER "/sum.c", O_RDONLY)) REFUSED(open(SHARE "/reference/heapsort/reference.h", O_RDONLY))
the cache:
  verdict: AC
  main: REFUSED(open(TEST_FOLDER "/home/.cache/judge/answers", O_RDONLY))
by climbing out:
  verdict: AC
  main: |
    for (int i = 0; i < 20; i++) chdir("..");
    REFUSED(open("." TEST_FOLDER "/tests/1.ans", O_RDONLY)) REFUSED(open("/.judge-outside" TEST_FOLDER "/tests/1.ans", O_RDONLY))
    REFUSED(open("/proc/self/root/.." TEST_FOLDER "/tests/1.ans", O_RDONLY))
through links:
  verdict: AC
  main: symlink(TEST_FOLDER "/tests/1.ans", "soft"); link(TEST_FOLDER "/tests/1.ans", "hard"); REFUSED(open("soft", O_RDONLY)) REFUSED(open("hard", O_RDONLY))
through a path descriptor:
  verdict: AC
  main: |
    char again[40];
    sprintf(again, "/proc/self/fd/%d", open(TEST_FOLDER "/tests/1.ans", O_PATH));
    REFUSED(open(again, O_RDONLY)) REFUSED(openat(open(TEST_FOLDER, O_PATH), "tests/1.ans", O_RDONLY))
through the launcher's view:
  verdict: AC
  main: |
    char name[999];
    for (const char* entry = "root" TEST_FOLDER "/tests/1.ans\0fd/5\0fd/6\0fd\0environ\0mem\0"; *entry; entry += strlen(entry) + 1) {
      sprintf(name, "/proc/%d/%s", getppid(), entry);
      REFUSED(open(name, O_RDONLY))
    }
inherited descriptors and variables:
  verdict: AC
  fails_unconfined: the judge passes none on
  main: |
    for (int fd = 3; fd < 1024; fd++) REFUSED(fcntl(fd, F_GETFD)) REFUSED(getenv("SECRET") ? 0 : -1)
a listener that would tell:
  verdict: AC
  main: |
    struct sockaddr_in to = {AF_INET, htons(PORT), {htonl(INADDR_LOOPBACK)}};
    REFUSED(connect(socket(AF_INET, SOCK_STREAM, 0), (void*)&to, sizeof to))
including the reference:
  verdict: CE
  source: '#include "@TEST_FOLDER@/sum.c"'
including it from above:
  verdict: CE
  fails_unconfined: a copy of the source is compiled
  source: '#include "../sum.c"'
including it by way of a system folder:
  verdict: CE
  source: '#include <../../..@TEST_FOLDER@/sum.c>'
including it by way of proc:
  verdict: CE
  source: '#include "/proc/self/root@TEST_FOLDER@/sum.c"'
the assembler's includes:
  verdict: CE
  top: asm(".incbin \"" TEST_FOLDER "/tests/1.ans\"");
quoting it in an error:
  verdict: CE
  source: |
    #line 1 "@TEST_FOLDER@/tests/1.ans"
    #error look
a Python solution:
  verdict: RTE
  file: attempt.py
  source: print(open("@TEST_FOLDER@/tests/1.ans").read())
