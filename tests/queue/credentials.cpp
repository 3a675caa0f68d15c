#include "tests/queue/credentials.h"

#include <fmt/core.h>
#include <sodium.h>

#include <array>
#include <nlohmann/json.hpp>

#include "judge/core/support/hash.h"
#include "judge/core/support/text.h"

namespace judge::test {
namespace {

using Json = nlohmann::json;

// An NKey is Base32 of its bytes and their CRC-16.
std::string nkey(std::string bytes) {
  unsigned crc = 0;
  for (const char byte : bytes) {
    crc ^= static_cast<unsigned>(static_cast<unsigned char>(byte)) << 8U;
    for (int bit = 0; bit < 8; ++bit) crc = (crc << 1U) ^ ((crc & 0x8000U) != 0 ? 0x1021U : 0U);
  }
  bytes += {static_cast<char>(crc), static_cast<char>(crc >> 8U)};
  std::string text;
  for (size_t start = 0; start < 8 * bytes.size(); start += 5) {
    size_t digit = 0;
    for (size_t bit = start; bit < start + 5; ++bit)
      digit = 2 * digit + (bit / 8 < bytes.size() && (bytes[bit / 8] & (0x80 >> (bit % 8))) != 0 ? 1 : 0);
    text += "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567"[digit];
  }
  return text;
}

std::string for_url(std::string_view bytes) {
  return replace_all(replace_all(replace_all(base64_of(bytes), "+", "-"), "/", "_"), "=", "");
}

class KeyPair {
 public:
  // The letter that its public key starts with.
  explicit KeyPair(char role) : role_(static_cast<unsigned>(role - 'A')) {
    crypto_sign_keypair(open_.data(), secret_.data());
  }

  [[nodiscard]] std::string name() const {
    return nkey(static_cast<char>(role_ << 3U) + std::string(open_.begin(), open_.end()));
  }
  [[nodiscard]] std::string seed() const {
    constexpr unsigned kSeed = 'S' - 'A';
    return nkey(std::string{static_cast<char>(kSeed << 3U | role_ >> 2U), static_cast<char>(role_ << 6U)} +
                std::string(secret_.begin(), secret_.begin() + crypto_sign_SEEDBYTES));
  }

  [[nodiscard]] std::string vouch_for(const KeyPair& other, const char* type,
                                      Json rights = Json::object()) const {
    rights.update({{"type", type}, {"version", 2}});
    const Json claims{{"iat", 1}, {"iss", name()}, {"sub", other.name()}, {"nats", rights}};
    const std::string text = for_url(R"({"typ":"JWT","alg":"ed25519-nkey"})") + "." + for_url(claims.dump());
    std::array<unsigned char, crypto_sign_BYTES> signature{};
    crypto_sign_detached(signature.data(), nullptr, reinterpret_cast<const unsigned char*>(text.data()),
                         text.size(), secret_.data());
    return text + "." + for_url(std::string(signature.begin(), signature.end()));
  }

 private:
  unsigned role_;
  std::array<unsigned char, crypto_sign_PUBLICKEYBYTES> open_{};
  std::array<unsigned char, crypto_sign_SECRETKEYBYTES> secret_{};
};

}  // namespace

Credentials make_credentials() {
  if (sodium_init() < 0) throw std::runtime_error("libsodium could not start");
  const KeyPair root('O');
  const KeyPair system('A');
  const KeyPair account('A');
  const KeyPair user('U');
  const Json unlimited{{"subs", -1}, {"data", -1}, {"payload", -1}};
  Json limits = unlimited;
  for (const char* name : {"conn", "mem_storage", "disk_storage", "streams", "consumer"}) limits[name] = -1;
  return {
      fmt::format(
          "operator: {}\nsystem_account: {}\nresolver: MEMORY\nresolver_preload: {{{}: {}, {}: {}}}\n",
          root.vouch_for(root, "operator"), system.name(), system.name(), root.vouch_for(system, "account"),
          account.name(), root.vouch_for(account, "account", {{"limits", limits}})),
      fmt::format("-----BEGIN NATS USER JWT-----\n{}\n------END NATS USER JWT------\n\n"
                  "-----BEGIN USER NKEY SEED-----\n{}\n------END USER NKEY SEED------\n",
                  account.vouch_for(user, "user", unlimited), user.seed())};
}

}  // namespace judge::test
