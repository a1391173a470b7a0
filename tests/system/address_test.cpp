#include "base/address.h"

#include <gtest/gtest.h>

#include "base/error.h"
#include "base/site_url.h"

namespace petri {
namespace {

TEST(Addresses, NamesAndNumbersReadBackAsTheyWereWritten) {
  for (const char* address : {"192.168.1.5:7357", "ada_s-pc.local:1", "zoë:7357", "[fe80::1%eth0]:7357"})
    EXPECT_EQ(to_string(parse_address(address)), address);
}

TEST(Addresses, AHostWithStrayMarksIsRefused) {
  for (const char* address : {"a#join=b:4", "[[a]]:1", "a]:1", "(a:7357", "a\x01:1", "[", "[:1"})
    EXPECT_THROW(parse_address(address), InputError) << address;
  EXPECT_THROW(parse_site_url("http://[[a]]/"), InputError);
}

}  // namespace
}  // namespace petri
