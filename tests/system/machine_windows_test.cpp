#include <gmock/gmock.h>

#include "support/shell.h"
#include "system/files.h"
#include "system/machine.h"

namespace petri::test {
namespace {

TEST(Windows, UserFoldersAreInAppData) {
  set_variable("APPDATA", R"(C:\Zoë\Roaming)");
  set_variable("LOCALAPPDATA", R"(C:\Zoë\Local)");
  EXPECT_EQ(user_folder(UserFolder::config).string(), R"(C:\Zoë\Roaming\Petri)");
  EXPECT_EQ(user_folder(UserFolder::data).string(), R"(C:\Zoë\Roaming\Petri)");
  EXPECT_EQ(user_folder(UserFolder::state).string(), R"(C:\Zoë\Local\Petri\State)");
  EXPECT_EQ(user_folder(UserFolder::cache).string(), R"(C:\Zoë\Local\Petri\Cache)");
}

TEST(Windows, APatternsNameBecomesALegalFileName) {
  EXPECT_EQ(legal_file_name(R"(c/2 "ship": a\b?)"), "c-2 -ship-- a-b-");
  EXPECT_EQ(legal_file_name("Con"), "Con-");
  EXPECT_EQ(legal_file_name("com1.old"), "com1-.old");
  EXPECT_EQ(legal_file_name("Conduit 1"), "Conduit 1");
}

TEST(Windows, ADeviceIsWrittenDirectly) {
  const ScratchFolder folder;
  const auto before = std::filesystem::current_path();
  std::filesystem::current_path(folder.path());
  write_file("NUL", "text");
  std::filesystem::current_path(before);
  EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
}

}  // namespace
}  // namespace petri::test
