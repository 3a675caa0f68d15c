#include "judge/service/queue/protocol.h"

#include <algorithm>

#include "judge/core/json/json.h"
#include "judge/core/support/hash.h"
#include "judge/core/support/text.h"

namespace judge::queue {
namespace {

template <typename Read>
auto parse(std::string_view message, const Read& read) {
  try {
    return read(Json::parse(message));
  } catch (const Json::exception& error) {
    throw JudgeError(std::string("a message from the queue cannot be read: ") + error.what());
  }
}

// Reads a string that will become part of a NATS subject, and so may contain only word characters.
std::string token_from(const Json& json) {
  std::string token = json;
  if (!std::ranges::all_of(token, is_word_character))
    throw JudgeError("a message from the queue has a bad name in it");
  return token;
}

// Returns a language id in a form that is safe in a consumer's description, which the client library does not
// escape.
std::string plain_word(const std::string& language) {
  return is_identifier(language) ? language : hash_of({language});
}

Json digest_json(const Digest& digest) { return {{"hash", digest.hash}, {"size", digest.size}}; }
Digest digest_from(const Json& json) { return {token_from(json.at("hash")), json.at("size")}; }

}  // namespace

const std::string& job_stream_prefix() {
  static const std::string kPrefix =
      "JUDGE" + std::to_string(kProtocol) + "_" + replace_all(JUDGE_VERSION, ".", "_") + "_JOBS_";
  return kPrefix;
}

bool is_foreign_job_stream(std::string_view name) {
  return name.starts_with("JUDGE") && contains(name, "_JOBS_") && !name.starts_with(job_stream_prefix());
}

std::string to_message(const JobMessage& job) {
  return json_text({{"id", job.id},
                    {"channel", job.store_id},
                    {"problem", digest_json(job.problem)},
                    {"work", digest_json(job.work)},
                    {"owner", job.requester.owner},
                    {"background", job.requester.priority == Priority::background},
                    {"events", job.wants_events}});
}

std::string to_message(const JobReply& reply) {
  return json_text({{"job", reply.job},
                    {"kind", reply.kind},
                    {"judgement", digest_json(reply.judgement)},
                    {"fault", reply.fault}});
}

std::string to_message(const WorkerStatus& status) {
  return json_text({{"protocol", status.protocol},
                    {"name", status.name},
                    {"instance", status.instance},
                    {"toolchains", status.toolchains},
                    {"release", status.release},
                    {"error", status.error},
                    {"cores", status.cores}});
}

JobMessage read_job(std::string_view message) {
  return parse(message, [](const Json& json) {
    const Requester requester{json.at("owner"),
                              json.at("background") ? Priority::background : Priority::normal};
    return JobMessage{token_from(json.at("id")),
                      token_from(json.at("channel")),
                      digest_from(json.at("problem")),
                      digest_from(json.at("work")),
                      requester,
                      json.at("events")};
  });
}

JobReply read_reply(std::string_view message) {
  return parse(message, [](const Json& json) {
    return JobReply{json.at("job"), json.at("kind"), digest_from(json.at("judgement")), json.at("fault")};
  });
}

WorkerStatus read_status(std::string_view message) {
  return parse(message, [](const Json& json) {
    if (json.at("protocol") != kProtocol)
      return WorkerStatus{.protocol = json.at("protocol"),
                          .name = json.at("name"),
                          .instance = json.at("name"),
                          .release = json.value("release", "0.1.0")};
    return WorkerStatus{
        kProtocol,        json.at("name"),  json.at("instance"), json.at("toolchains").get<Variables>(),
        json.at("error"), json.at("cores"), json.at("release")};
  });
}

std::string describe_needs(const Strings& languages) {
  Strings words;
  for (const std::string& language : languages) words.push_back(plain_word(language));
  return join(words, " ");
}

bool meets_needs(const Variables& toolchains, std::string_view description) {
  Strings available;
  for (const auto& entry : toolchains) available.push_back(plain_word(entry.first));
  const std::vector<std::string_view> needs = split(description, ' ');
  return std::ranges::all_of(needs, [&](std::string_view need) { return has_item(available, need); });
}

}  // namespace judge::queue
