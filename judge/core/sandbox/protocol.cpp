#include "judge/core/sandbox/protocol.h"

#include <cerrno>
#include <cstring>

#include "judge/core/support/error.h"

namespace judge {
namespace {

constexpr size_t kMaxDescriptors = 3;
constexpr size_t kMaxPacketSize = size_t{192} << 10U;

// A message header for sendmsg() or recvmsg(), with one buffer and with room for descriptors.
struct Envelope {
  Envelope(char* bytes, size_t length) : body{bytes, length} {
    header.msg_iov = &body;
    header.msg_iovlen = 1;
  }

  iovec body;
  msghdr header{};
  alignas(cmsghdr) std::array<char, CMSG_SPACE(kMaxDescriptors * sizeof(int))> control{};
};

long transfer_retrying(Channel::Transfer transfer, int socket, Envelope& envelope, int flags) {
  long result = 0;
  do {
    result = transfer(socket, &envelope.header, flags);
  } while (result < 0 && errno == EINTR);
  return result;
}

}  // namespace

bool Channel::send(std::string_view bytes, std::span<const int> descriptors) {
  if (bytes.size() > kMaxPacketSize || descriptors.size() > kMaxDescriptors) {
    throw JudgeError("a command or its list of folders is too long for the sandbox");
  }
  Envelope envelope(const_cast<char*>(bytes.data()), bytes.size());
  if (!descriptors.empty()) {
    envelope.header.msg_control = envelope.control.data();
    envelope.header.msg_controllen = CMSG_SPACE(descriptors.size_bytes());
    cmsghdr* rights = CMSG_FIRSTHDR(&envelope.header);
    rights->cmsg_level = SOL_SOCKET;
    rights->cmsg_type = SCM_RIGHTS;
    rights->cmsg_len = CMSG_LEN(descriptors.size_bytes());
    std::memcpy(CMSG_DATA(rights), descriptors.data(), descriptors.size_bytes());
  }
  return transfer_retrying(send_, socket_.get(), envelope, MSG_NOSIGNAL) >= 0;
}

std::optional<Channel::Packet> Channel::receive() {
  // The buffer is left uninitialised, so that only the pages that a packet touches become resident.
  std::array<char, kMaxPacketSize> buffer;
  Envelope envelope(buffer.data(), buffer.size());
  envelope.header.msg_control = envelope.control.data();
  envelope.header.msg_controllen = envelope.control.size();
  const long length = transfer_retrying(receive_, socket_.get(), envelope, MSG_CMSG_CLOEXEC);
  if (length <= 0) return std::nullopt;

  Packet packet{std::string(buffer.data(), static_cast<size_t>(length))};
  if (cmsghdr* rights = CMSG_FIRSTHDR(&envelope.header)) {
    for (size_t at = 0; CMSG_LEN(at) < rights->cmsg_len; at += sizeof(int)) {
      int descriptor = -1;
      std::memcpy(&descriptor, CMSG_DATA(rights) + at, sizeof descriptor);
      packet.descriptors.emplace_back(descriptor);
    }
  }
  return packet;
}

}  // namespace judge
