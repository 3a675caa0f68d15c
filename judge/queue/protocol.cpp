#include "judge/queue/protocol.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "judge/support/hash.h"
#include "judge/support/text.h"

namespace judge::queue {
namespace {

using Json = nlohmann::json;

std::string text_of(const Json& json) { return json.dump(-1, ' ', false, Json::error_handler_t::replace); }

template <typename Read>
auto parse(std::string_view message, const Read& read) {
  try {
    return read(Json::parse(message));
  } catch (const Json::exception& error) {
    throw JudgeError(std::string("a message from the queue cannot be read: ") + error.what());
  }
}

// It becomes part of a subject.
std::string token_from(const Json& json) {
  std::string token = json;
  if (!std::ranges::all_of(token, is_word_character))
    throw JudgeError("a message from the queue has a bad name in it");
  return token;
}

// The client library does not escape a consumer's description.
std::string plain_word(const std::string& language) {
  return is_identifier(language) ? language : hash_of({language});
}

Json digest_json(const Digest& digest) { return {{"hash", digest.hash}, {"size", digest.size}}; }
Digest digest_from(const Json& json) { return {token_from(json.at("hash")), json.at("size")}; }

}  // namespace

std::string to_message(const Job& job) {
  return text_of({{"id", job.id},
                  {"channel", job.channel},
                  {"paper", digest_json(job.problem)},
                  {"task", digest_json(job.task)}});
}

std::string to_message(const Reply& reply) {
  return text_of({{"job", reply.job}, {"record", digest_json(reply.judgement)}, {"fault", reply.fault}});
}

std::string to_message(const WorkerStatus& status) {
  return text_of({{"protocol", status.protocol},
                  {"name", status.name},
                  {"instance", status.instance},
                  {"toolchains", status.toolchains},
                  {"trouble", status.error},
                  {"cores", status.cores}});
}

Job read_job(std::string_view message) {
  return parse(message, [](const Json& json) {
    return Job{token_from(json.at("id")), token_from(json.at("channel")), digest_from(json.at("paper")),
               digest_from(json.at("task"))};
  });
}

Reply read_reply(std::string_view message) {
  return parse(message, [](const Json& json) {
    return Reply{json.at("job"), digest_from(json.at("record")), json.at("fault")};
  });
}

WorkerStatus read_status(std::string_view message) {
  return parse(message, [](const Json& json) {
    if (json.at("protocol") != kProtocol)
      return WorkerStatus{json.at("protocol"), json.at("name"), json.at("name")};
    return WorkerStatus{kProtocol,           json.at("name"),
                        json.at("instance"), json.at("toolchains").get<Variables>(),
                        json.at("trouble"),  json.value("cores", size_t{1})};
  });
}

std::string describe_needs(const Words& languages) {
  Words words;
  for (const std::string& language : languages) words.push_back(plain_word(language));
  return join(words, " ");
}

bool meets_needs(const Variables& toolchains, std::string_view description) {
  Words had;
  for (const auto& entry : toolchains) had.push_back(plain_word(entry.first));
  const std::vector<std::string_view> needs = split(description, ' ');
  return std::ranges::all_of(needs, [&](std::string_view need) { return lists(had, need); });
}

}  // namespace judge::queue
