// A contestant at a terminal, with the browser extension on the other side.

#include <fcntl.h>
#include <fmt/core.h>
#include <netinet/in.h>
#include <sys/ioctl.h>
#include <sys/socket.h>

#include <csignal>

#include "judge/core/support/error.h"
#include "judge/core/support/text.h"
#include "tests/helpers/command_test.h"

namespace judge::test {
namespace {

class Screen {
 public:
  Screen() : master_(check(::posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC | O_NONBLOCK), "posix_openpt")) {
    check(::unlockpt(master_.get()), "unlockpt");
    other_end_ = Fd(check(::ioctl(master_.get(), TIOCGPTPEER, O_RDWR | O_NOCTTY | O_CLOEXEC), "TIOCGPTPEER"));
  }

  // In a new process.
  void attach() const {
    ::setsid();
    ::ioctl(other_end_.get(), TIOCSCTTY, 0);
    for (int stream = 0; stream <= STDERR_FILENO; ++stream) ::dup2(other_end_.get(), stream);
  }

  void type(std::string_view keys) const { ASSERT_TRUE(write_all(master_.get(), keys)); }

  // All that is shown from the last call up to and with this text.
  std::string until(const std::string& text) {
    const bool is_shown = eventually([&] {
      std::array<char, 4096> piece{};
      for (ssize_t count = 0; (count = ::read(master_.get(), piece.data(), piece.size())) > 0;)
        unseen_.append(piece.data(), static_cast<size_t>(count));
      return contains(unseen_, text);
    });
    if (!is_shown) throw std::runtime_error("no '" + text + "' in\n" + unseen_);
    const size_t end = unseen_.find(text) + text.size();
    return std::exchange(unseen_, unseen_.substr(end)).substr(0, end);
  }

 private:
  Fd master_;
  Fd other_end_;
  std::string unseen_;
};

Json payload(const std::string& name) {
  return {{"name", name},
          {"group", "Codeforces - Codeforces Round 1"},
          {"url", "https://example.org/" + name},
          {"timeLimit", 1500},
          {"memoryLimit", 64},
          {"tests", {{{"input", "1 2\n"}, {"output", "3\n"}}, {{"input", "2 2\r\n"}, {"output", "4"}}}},
          {"input", {{"type", "stdin"}}},
          {"output", {{"type", "stdout"}}},
          {"batch", {{"id", "b"}, {"size", 2}}}};
}

class DailyLoop : public CommandTest {
 protected:
  DailyLoop() { environment["TERM"] = "xterm"; }

  Started on(const Screen& terminal, const Strings& arguments) {
    in_child = [&] { terminal.attach(); };
    Started started = start(arguments);
    in_child = [] {};
    return started;
  }

  void listen(Strings more = {}) {
    more.insert(more.begin(), {"listen", "--port", "0"});
    listener.emplace(on(log, more));
    log.until("127.0.0.1:");
    port_ = static_cast<uint16_t>(std::stoi(log.until("/")));
  }

  // The reply's status.
  [[nodiscard]] int post(const std::string& body, std::string headers = "") const {
    if (headers.empty())
      headers = "Host: localhost\r\nOrigin: moz-extension://1\r\nContent-Type: application/json";
    if (!contains(headers, "Length")) headers += "\r\nContent-Length: " + std::to_string(body.size());
    const Fd socket(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
    const sockaddr_in address{AF_INET, htons(port_), {htonl(INADDR_LOOPBACK)}};
    check(::connect(socket.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address), "connect");
    EXPECT_TRUE(write_all(socket.get(), fmt::format("POST / HTTP/1.1\r\n{}\r\n\r\n{}", headers, body)));
    return std::stoi(read_up_to(socket.get(), 12).value_or("").substr(9));
  }

  Screen log;
  Screen screen;
  std::optional<Started> listener;

 private:
  uint16_t port_ = 0;
};

TEST_F(DailyLoop, FromAContestInTheBrowserToAnAcceptedSolution) {
  write("template.cpp", c_program(R"(printf("%ld\n", a * b);)"));
  write(".judge.yaml", "template: template.cpp");
  listen();
  EXPECT_EQ(post(payload("A. Sum").dump()), 200);
  EXPECT_EQ(post(payload("B. Sum, Again").dump()), 200);
  const std::string source = "codeforces-round-1/b-sum-again/main.cpp";
  log.until("run " + source + " --watch");

  Started watcher = on(screen, {"run", source, "--watch"});
  EXPECT_THAT(screen.until("watching"),
              AllOf(HasSubstr("time limit 1.5 s"), HasSubstr("WA on examples/001")));
  write(source, c_program(R"(puts("3");)"));
  screen.until("WA on examples/002");
  write(source, "int main() { return x; }");
  screen.until(source + ":1:21: error");
  write(source, c_program(R"(puts("0");)"));
  const std::string round = screen.until("WA on examples/002");
  EXPECT_LT(round.find("examples/002"), round.find("examples/001"));
  // As editors save.
  fs::rename(write("saving", kSumInC), path() / source);
  screen.until("AC (accepted)");
  write("codeforces-round-1/b-sum-again/tests/mine.in", "20 22");
  EXPECT_THAT(screen.until("AC (accepted)"), AllOf(HasSubstr("tests/mine has no answer"), HasSubstr(" 42")));
  screen.type("\x03");
  EXPECT_EQ(watcher.wait().status, 128 + SIGINT);
  EXPECT_THAT(sandboxed_processes(), IsEmpty());
}

TEST_F(DailyLoop, ASaveCancelsTheRunInProgress) {
  write_sum_problem("limits: {time: 100s}");
  write("a.c", "#include \"lib/part.h\"\n");
  write("lib/part.h", c_program("sleep(150);"));
  const Started watcher = on(screen, {"run", "a.c", "--watch"});
  ASSERT_NE(await_process("solution"), 0);
  write("lib/part.h", kSumInC);
  EXPECT_THAT(screen.until("AC (accepted)"), Not(HasSubstr("TLE")));
}

TEST_F(DailyLoop, AKeptCompilerKeepsNothingOfTheLastSource) {
  write_sum_problem();
  const std::string main =
      "public class Main { public static void main(String[] a) { var in = new java.util.Scanner(System.in); "
      "System.out.println(Adder.add(in.nextLong(), in.nextLong())); } }\n";
  write("a.java", main + "class Adder { static long add(long a, long b) { return a - b; } }");
  const Started watcher = on(screen, {"run", "a.java", "--watch"});
  screen.until("WA (wrong answer)");
  write("a.java", main);
  EXPECT_THAT(screen.until("CE (compile error)"), HasSubstr("a.java:1: error: cannot find symbol"));
  write("a.java", main + "class Adder { static long add(long a, long b) { return a + b; } }");
  screen.until("AC (accepted)");
}

TEST_F(DailyLoop, TheUserTypesAndTheSolutionAnswers) {
  write("a.py",
        "import sys\nfor line in sys.stdin:\n  print('\\x1b[5m', int(line) * 2, flush=True)\n"
        "print('over', file=sys.stderr)");
  Started run = on(screen, {"run", "a.py", "--stdin", "-", "--time-limit", "200ms"});
  screen.until("Ctrl-D");
  screen.type("21\n");
  screen.until("\\x1b[5m 42");
  std::this_thread::sleep_for(std::chrono::milliseconds(1500));  // past the usual wall limit
  screen.type("\x04");
  EXPECT_THAT(screen.until("ended normally"), HasSubstr("over"));
  EXPECT_EQ(run.wait().status, 0);
}

TEST_F(DailyLoop, WhatArrivesIsNoPathAndReplacesNothing) {
  write("t.py", "");
  fs::create_directories(path() / "in");
  fs::create_directories(path() / "elsewhere");
  fs::create_directory_symlink("../elsewhere", path() / "in/etc");
  listen({"in", "--template", "t.py"});
  Json hostile = payload("../../x\x1b[2J\n- reference: y");
  hostile["group"] = "/etc/";
  hostile["input"] = {{"type", "file"}, {"fileName", "../up"}};
  EXPECT_EQ(post(hostile.dump()), 200);
  const std::string folder = "in/etc-2/x-x1b-2j-n-reference-y";
  EXPECT_THAT(log.until("--watch"), AllOf(HasSubstr(folder + "/main.py"), Not(HasSubstr("\x1b"))));
  EXPECT_THAT(visible_names(path() / "elsewhere"), IsEmpty());
  write(folder + "/main.py", "print(sum(map(int, input().split())))");
  EXPECT_EQ(post(hostile.dump()), 200);
  log.until("already exists");
  hostile["url"] = "another";
  EXPECT_EQ(post("json\n" + hostile.dump()), 200);
  log.until(folder + "-2");
  EXPECT_EQ(judge({"run", folder + "/main.py"}).status, 0);
}

TEST_F(DailyLoop, PagesAndNonsenseAreRefused) {
  listen({"in"});
  const std::string good = payload("A").dump();
  EXPECT_EQ(post(good, "Host: localhost\r\nOrigin: https://example.org"), 403);
  EXPECT_EQ(post(good, "Host: example.org"), 403);
  EXPECT_EQ(post("", "Host: localhost\r\nContent-Length: 5000000"), 413);
  for (const std::string& bad : Strings{"", "{", "[]", repeated("[", 99), R"({"name": 1, "tests": []})",
                                        R"({"name": "", "tests": [1]})"})
    EXPECT_EQ(post(bad), 400) << bad;
  EXPECT_THAT(visible_names(path() / "in"), IsEmpty());
  EXPECT_EQ(post(good), 200);
}

TEST_F(DailyLoop, FilesInteractionAndNoSamples) {
  listen();
  Json files = payload("F");
  files["input"] = {{"type", "file"}, {"fileName", "sum.in"}};
  files["output"] = {{"type", "file"}, {"fileName", "sum.out"}};
  Json talk = payload("I");
  talk["interactive"] = true;
  talk["memoryLimit"] = 1;
  for (const Json& each : {files, talk}) EXPECT_EQ(post(each.dump()), 200);
  write("a.py", "print(sum(map(int, open('sum.in').read().split())), file=open('sum.out', 'w'))");
  EXPECT_EQ(judge({"run", "codeforces-round-1/f", "a.py"}).status, 0);
  EXPECT_THAT(judge({"show", "codeforces-round-1/i"}).out, HasSubstr("The solution reads"));
  EXPECT_THAT(judge({"run", "codeforces-round-1/i", "a.py"}).err, HasSubstr("--stdin -"));
}

TEST_F(DailyLoop, WatchingOutlastsBrokenFilesAndItsOwnReport) {
  write(".judge.yaml", "define: [");
  write("test/1.in", "1 2");
  write("test/1.out", "3");
  write("a.py", "import helper");
  const Started watcher = on(screen, {"run", "a.py", "--watch", "--junit", "r.xml"});
  screen.until("watching");
  write(".judge.yaml", "");
  screen.until("RTE (run-time error)");
  write("helper.py", "print(3)");
  screen.until("1 of 1 test passed");
  write("test/2.out", "3");
  write("test/2.in", "2 1");
  screen.until("2 of 2 tests passed");
  EXPECT_TRUE(eventually([&] {
    return fs::file_time_type::clock::now() - fs::last_write_time(path() / "r.xml") > std::chrono::seconds(1);
  }));
}

}  // namespace
}  // namespace judge::test
