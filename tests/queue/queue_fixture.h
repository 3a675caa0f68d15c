#pragma once

#include <memory>

#include "tests/grade_command/classroom.h"

namespace judge::test {

// A classroom with a real nats-server on a loopback port.
class QueueFixture : public Classroom {
 protected:
  QueueFixture();

  // Replaces the one that is running, which is killed. It keeps its data in server/.
  void start_server(const std::string& settings = "jetstream {store_dir: server}");
  [[nodiscard]] std::string url(const std::string& before_host = "nats://") const;
  // With one job and a home of its own.
  std::unique_ptr<Started> start_worker(const std::string& name, Strings more = {"--languages", "c"});
  // The arguments with which `grade` uses the server.
  [[nodiscard]] Strings queued(Strings more = {}) const;

  static void await_complaint(const Started& process, const std::string& text);

  std::unique_ptr<Started> server;

 private:
  int port_;
};

}  // namespace judge::test
