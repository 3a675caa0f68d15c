#include "judge/commands/serve/password_checks.h"

#include "judge/commands/serve/contest/passwords.h"
#include "judge/commands/serve/sessions.h"
#include "judge/core/support/hash.h"
#include "judge/core/support/text.h"

namespace judge::serve {
namespace {

// Wrong passwords in a minute from one address, and how many of those may come from unknown clients.
constexpr size_t kMaxGuessesAtAccount = 10;
constexpr size_t kMaxUnknownGuessesAtAccount = 5;
constexpr size_t kMaxGuesses = 600;
constexpr size_t kMaxUnknownGuesses = 500;

// One attempt at a password.
class Guess {
 public:
  Guess(const RequestContext& context, const std::string& username, const std::string& password)
      : account(context.contest().account(trim(username))),
        digest(hash_of({context.site.sign_in.instance, username, password,
                        account != nullptr ? account->password : ""})),
        site_(context.site),
        is_for_api_(is_below(context.request.path, "/api")),
        pair_(hash_of({context.address(), lower_case(trim(username))})),
        client_(hash_of({pair_, context.request.header("user-agent")})) {
    const std::string device = account != nullptr ? known_device(context, *account) : "";
    sender = device.empty() ? context.address() : hash_of({device});
    if (!device.empty()) {
      limits_.emplace_back("passwords of a device: " + sender, kMaxGuessesAtAccount);
      return;
    }
    limits_ = {{"passwords: " + pair_, kMaxGuessesAtAccount}, {"passwords: " + sender, kMaxGuesses}};
    if (is_for_api_ && site_.sign_in.api_clients.contains(client_)) return;
    limits_.emplace_back("passwords of unknown clients: " + sender, kMaxUnknownGuesses);
    if (site_.sign_in.api_clients.contains(pair_))
      limits_.emplace_back("passwords of unknown clients: " + pair_, kMaxUnknownGuessesAtAccount);
  }

  // Counts it as wrong, unless that would pass a limit.
  [[nodiscard]] bool is_admitted() const {
    for (size_t index = 0; index < limits_.size(); ++index) {
      if (site_.usage.rates.try_acquire(limits_[index].first, limits_[index].second)) continue;
      while (index > 0) site_.usage.rates.release(limits_[--index].first);
      return false;
    }
    return true;
  }

  void forgive() const {
    for (const auto& limit : limits_) site_.usage.rates.release(limit.first);
  }

  void remember_as_right() const {
    constexpr size_t kMaxRemembered = 200'000;
    site_.sign_in.verified.insert(digest);
    if (is_for_api_ && site_.sign_in.api_clients.size() < kMaxRemembered)
      site_.sign_in.api_clients.insert({pair_, client_});
  }

  const contest::Account* account;  // or null
  std::string digest;
  std::string sender;  // its device, or else its address

 private:
  Site& site_;
  bool is_for_api_;
  std::string pair_;    // of the address and the username
  std::string client_;  // the same, with the program's name
  std::vector<std::pair<std::string, size_t>> limits_;
};

}  // namespace

bool has_known_password(const RequestContext& context) {
  const auto& basic = context.request.basic;
  if (!basic) return false;
  const Guess guess(context, basic->first, basic->second);
  if (guess.account != nullptr && is_api_token(context, *guess.account, basic->second)) return true;
  if (!guess.is_admitted() || !context.site.sign_in.verified.contains(guess.digest)) return false;
  guess.forgive();
  return true;
}

Response check_password(const RequestContext& context, const std::string& username,
                        const std::string& password,
                        const std::function<Response(const contest::Account&)>& then) {
  Site& site = context.site;
  const Guess guess(context, username, password);
  const contest::Account* account = guess.account;
  if (account != nullptr && is_below(context.request.path, "/api") &&
      is_api_token(context, *account, password))
    return then(*account);
  if (!guess.is_admitted())
    throw HttpError(
        429,
        "there have been too many wrong passwords; wait a minute, or use a browser that has signed in to "
        "this account before, or the API token from the account's page");
  // It counts as wrong until it is found right. The same again meanwhile is no new guess.
  const bool is_repeated = site.sign_in.verifying.contains(guess.digest);
  if (is_repeated) guess.forgive();
  const std::string known = account != nullptr ? account->password : "";
  const auto conclude = [=](bool is_right) {
    if (!is_right || account->password != known)
      throw HttpError(401, "the username or the password is wrong");
    guess.remember_as_right();
    if (!is_repeated) guess.forgive();
    return then(*account);
  };
  if (site.sign_in.verified.contains(guess.digest)) return conclude(true);
  Response response =
      defer_response(context, site.background.passwords, guess.sender, [=, &site]() -> Finish {
        const bool is_right = contest::is_right_password(password, known);
        return [=, &site] {
          site.sign_in.verifying.erase(site.sign_in.verifying.find(guess.digest));
          return conclude(is_right);
        };
      });
  site.sign_in.verifying.insert(guess.digest);
  return response;
}

}  // namespace judge::serve
