#pragma once

// Included ahead of a C++ program that `judge hack` studies. It gives the standard hash tables a default hash
// function that reports each integer key to trace.c.

#include <type_traits>
#include <unordered_map>
#include <unordered_set>

extern "C" void judge_trace_key(long long key);

namespace std {

template <class Key, bool = is_integral<Key>::value>
struct judge_hash : hash<Key> {};

template <class Key>
struct judge_hash<Key, true> {
  size_t operator()(Key key) const noexcept {
    judge_trace_key(static_cast<long long>(key));
    return hash<Key>()(key);
  }
};

template <class Key, class Mapped, class Hash = judge_hash<Key>, class... Rest>
using judge_unordered_map = unordered_map<Key, Mapped, Hash, Rest...>;
template <class Key, class Hash = judge_hash<Key>, class... Rest>
using judge_unordered_set = unordered_set<Key, Hash, Rest...>;

}  // namespace std

#define unordered_map judge_unordered_map
#define unordered_set judge_unordered_set
