#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <span>

#include "system/pages.h"

namespace petri::hashlife {

/// Thrown when a pool cannot grow. Everything stored so far stays valid.
struct PoolFull {};

struct Budget {
  std::size_t limit = 0;
  std::size_t used = 0;
};

constexpr std::uint64_t folded_product(std::uint64_t a, std::uint64_t b) {
  const __uint128_t product = static_cast<__uint128_t>(a) * b;
  return static_cast<std::uint64_t>(product) ^ static_cast<std::uint64_t>(product >> 64);
}

/// Holds each distinct item once, numbered in order of arrival. Item 0 is all zeros and has no slot.
/// An Item has a `key` and a static `hash(key)`.
///
/// A slot of the hash table holds an item's number in its low bits and part of its hash in the rest, so a
/// probe seldom reads an item that is not the one wanted.
template <class Item>
class Pool {
 public:
  using Key = decltype(Item::key);

  explicit Pool(Budget& budget)
      : budget_(budget),
        most_items_(std::min<std::size_t>(budget.limit / sizeof(Item) + chunk, std::size_t{1} << 30)),
        item_pages_(most_items_ * sizeof(Item)),
        slot_pages_(std::bit_ceil(2 * most_items_) * sizeof(std::uint32_t)) {
    rebuild(fewest_slots);
  }

  Item& operator[](std::uint32_t number) const { return items_[number]; }
  std::uint32_t size() const { return size_; }

  std::uint32_t find_or_add(const Key& key) { return find_or_add(key, Item::hash(key)); }

  /// A look-up waits for memory twice, for a slot and then an item. Here all the keys wait together.
  void find_or_add(std::span<const Key> keys, std::uint32_t* numbers) {
    for (std::size_t at = 0; at < keys.size(); ++at) prefetch(numbers[at] = Item::hash(keys[at]));
    for (std::size_t at = 0; at < keys.size(); ++at) {
      // An item may lie across two cache lines.
      const auto bytes = std::as_bytes(std::span(&items_[likely_number(numbers[at])], 1));
      __builtin_prefetch(&bytes.front());
      __builtin_prefetch(&bytes.back());
    }
    for (std::size_t at = 0; at < keys.size(); ++at) numbers[at] = find_or_add(keys[at], numbers[at]);
  }

  /// Starts a collection, and lends the hash table as one zeroed word for each item.
  std::span<std::uint32_t> lend_marks() {
    std::fill_n(slots_, size_, 0);
    return {slots_, size_};
  }

  /// Ends a collection that moved the survivors to the first `size` places.
  void shrink_to(std::uint32_t size) {
    size_ = size;
    item_pages_.release_beyond(size * sizeof(Item));
    rebuild(std::max(std::bit_ceil(2 * size), fewest_slots));
  }

 private:
  static constexpr std::uint32_t chunk = 256;
  static constexpr std::uint32_t fewest_slots = 4 * chunk;

  static bool same(const Key& a, const Key& b) { return __builtin_memcmp(&a, &b, sizeof(Key)) == 0; }

  void prefetch(std::uint32_t hash) const { __builtin_prefetch(&slots_[hash & mask_]); }

  /// Looks at the first two slots, without a branch that would wait for them.
  std::uint32_t likely_number(std::uint32_t hash) const {
    const std::uint32_t tag = hash & ~mask_;
    const std::uint32_t number = std::min(slots_[hash & mask_] ^ tag, slots_[(hash + 1) & mask_] ^ tag);
    return number & -std::uint32_t{number <= mask_};
  }

  [[gnu::always_inline]] std::uint32_t find_or_add(const Key& key, std::uint32_t hash) {
    if (same(key, Key{})) return 0;
    const std::uint32_t tag = hash & ~mask_;
    for (std::uint32_t at = hash & mask_;; at = (at + 1) & mask_) {
      const std::uint32_t slot = slots_[at];
      if (slot == 0) {
        if (size_ == room_) [[unlikely]]
          return grow_and_add(key, hash);
        return add(key, tag, at);
      }
      if ((slot ^ tag) <= mask_ && same(items_[slot ^ tag].key, key)) return slot ^ tag;
    }
  }

  std::uint32_t add(const Key& key, std::uint32_t tag, std::uint32_t at) {
    items_[size_] = Item{key};
    slots_[at] = tag | size_;
    return size_++;
  }

  std::uint32_t free_slot(std::uint32_t hash) const {
    std::uint32_t at = hash & mask_;
    while (slots_[at] != 0) at = (at + 1) & mask_;
    return at;
  }

  static std::size_t bytes_for(std::size_t items, std::size_t slots) {
    return items * sizeof(Item) + slots * sizeof(std::uint32_t);
  }

  void account() {
    budget_.used -= bytes_;
    bytes_ = bytes_for(room_, mask_ + std::size_t{1});
    budget_.used += bytes_;
  }

  [[gnu::noinline]] std::uint32_t grow_and_add(Key key, std::uint32_t hash) {
    const std::size_t room = room_ + chunk;
    const std::size_t slots = mask_ + std::size_t{1};
    const auto fits = [&](std::size_t count) {
      return room <= most_items_ && budget_.used - bytes_ + bytes_for(room, count) <= budget_.limit;
    };
    // The table stays at most half full, or three quarters where the budget has no room for a larger one.
    if (2 * room > slots && fits(2 * slots)) {
      rebuild(2 * slots);
    } else if (4 * room > 3 * slots || !fits(slots)) {
      throw PoolFull{};
    }
    room_ = room;
    account();
    return add(key, hash & ~mask_, free_slot(hash));
  }

  void rebuild(std::uint32_t slots) {
    slot_pages_.release_beyond(slots * sizeof(std::uint32_t));
    std::fill_n(slots_, slots, 0);
    mask_ = slots - 1;
    std::array<std::uint32_t, 32> hashes;
    for (std::uint32_t first = 1; first < size_; first += hashes.size()) {
      const std::uint32_t count = std::min<std::uint32_t>(hashes.size(), size_ - first);
      for (std::uint32_t at = 0; at < count; ++at) prefetch(hashes[at] = Item::hash(items_[first + at].key));
      for (std::uint32_t at = 0; at < count; ++at)
        slots_[free_slot(hashes[at])] = (hashes[at] & ~mask_) | (first + at);
    }
    room_ = size_;
    account();
  }

  Budget& budget_;
  std::size_t most_items_;
  Pages item_pages_;
  Pages slot_pages_;
  Item* items_ = static_cast<Item*>(item_pages_.data());
  std::uint32_t* slots_ = static_cast<std::uint32_t*>(slot_pages_.data());
  std::uint32_t mask_ = 0;
  std::uint32_t size_ = 1;
  std::uint32_t room_ = 1;  // How many items the budget has been charged for.
  std::size_t bytes_ = 0;
};

}  // namespace petri::hashlife
