// Credentials and TLS.

#include "judge/service/queue/address.h"
#include "tests/queue/credentials.h"
#include "tests/queue/queue_fixture.h"

namespace judge::test {
namespace {

class Access : public QueueFixture {
 protected:
  Access() { hand_in("ann"); }

  void start_server_with(const std::string& settings) {
    start_server("jetstream {store_dir: server}\n" + settings);
  }

  void expect_graded(const Strings& access) {
    fs::remove_all(path() / "out");
    Strings arguments = access;
    arguments.insert(arguments.end(), {"--languages", "c"});
    const auto worker = start_worker("one", arguments);
    await_complaint(*worker, "takes jobs");
    EXPECT_THAT(scores(grade_class(queued(access))), ElementsAre("ann AC 100"));
    EXPECT_THAT(worker->complaints(), Not(HasSubstr("cret")));
  }

  std::string refusal(const Strings& access) { return grade_class(queued(access), 2).value("error", ""); }

  void make_certificate(const std::string& name, const std::string& subject) const {
    const std::string file = path() / name;
    const Strings words{installed({"openssl"}),
                        "req",
                        "-x509",
                        "-newkey",
                        "ec",
                        "-pkeyopt",
                        "ec_paramgen_curve:P-256",
                        "-nodes",
                        "-subj",
                        "/CN=" + name,
                        "-addext",
                        "subjectAltName=" + subject,
                        "-keyout",
                        file + ".key",
                        "-out",
                        file + ".pem"};
    const Finished finished = Started(words, {}, [] {}).wait();
    ASSERT_EQ(finished.status, 0) << finished.err;
  }
};

TEST(Address, CredentialsComeOutOfTheUrl) {
  const queue::Address address = queue::parse_address("TLS://me:p%40ss:w@rd%@[::1]:4333/");
  EXPECT_EQ(std::tie(address.url, address.user, address.password, address.requires_tls),
            std::tuple("tls://[::1]:4333", "me", "p@ss:w@rd%", true));
  EXPECT_EQ(queue::parse_address("token@host").token, "token");
  for (const char* bad : {"", "nats://", "ws://host", "nats://u:secret@host:0", "nats://host:99999",
                          "nats://a,b", "nats://h/path"})
    EXPECT_EQ(error_of([&] { queue::parse_address(bad); }),
              "--queue: expected nats://HOST[:PORT] or tls://HOST[:PORT]");
}

TEST_F(Access, Password) {
  start_server_with("authorization {user: teacher, password: \"se/cret\"}");
  EXPECT_THAT(refusal({}), HasSubstr("refused the credentials"));
  EXPECT_THAT(refusal({"--queue", url("nats://teacher:othersecret@")}),
              AllOf(HasSubstr("refused"), Not(HasSubstr("cret"))));
  expect_graded({"--queue", url("nats://teacher:se%2Fcret@")});
  environment.insert({{"JUDGE_QUEUE_USER", "teacher"}, {"JUDGE_QUEUE_PASSWORD", "se/cret"}});
  expect_graded({});
}

TEST_F(Access, Token) {
  start_server_with("authorization {token: secret}");
  expect_graded({"--queue", url("nats://secret@")});
  environment["JUDGE_QUEUE_TOKEN"] = "secret";
  expect_graded({});
}

TEST_F(Access, CredentialsFile) {
  const Credentials credentials = make_credentials();
  start_server_with(credentials.server_settings);
  expect_graded({"--creds", write("user.creds", credentials.file)});
  EXPECT_THAT(refusal({"--creds", write("other.creds", make_credentials().file)}),
              HasSubstr("refused the credentials"));
  EXPECT_THAT(refusal({"--creds", "gone.creds"}), HasSubstr("gone.creds: cannot read it"));
}

TEST_F(Access, TlsChecksBothEnds) {
  make_certificate("server", "IP:127.0.0.1");
  make_certificate("client", "DNS:client.invalid");
  const Strings trusting{"--queue", url("tls://"), "--tls-ca", "server.pem"};
  start_server_with("");
  EXPECT_THAT(refusal(trusting), HasSubstr("the server does not use it"));
  start_server_with("tls {cert_file: server.pem, key_file: server.key}");
  EXPECT_THAT(refusal({}), HasSubstr("self-signed certificate"));
  expect_graded(trusting);
  start_server_with("tls {cert_file: client.pem, key_file: client.key}");
  EXPECT_THAT(refusal({"--tls-ca", "client.pem"}), HasSubstr("mismatch"));
  start_server_with("tls {cert_file: server.pem, key_file: server.key, ca_file: client.pem, verify: true}");
  EXPECT_THAT(refusal(trusting), HasSubstr("--tls-cert"));
  hand_in("ann", "/*" + std::string(3'000'000, 'x') + "*/");
  expect_graded({"--tls-ca", "server.pem", "--tls-cert", "client.pem", "--tls-key", "client.key"});
}

}  // namespace
}  // namespace judge::test
