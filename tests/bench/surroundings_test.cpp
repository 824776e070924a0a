#include <malloc.h>
#include <poll.h>
#include <sys/wait.h>

#include <csignal>
#include <thread>

#include "../support.hpp"
#include "mazebench/bench/measure/processor_watch.hpp"
#include "mazebench/bench/plan/settings.hpp"
#include "mazebench/bench/run/slurm_commands.hpp"
#include "mazebench/bench/store/manifest.hpp"
#include "mazebench/bench/store/row_text.hpp"
#include "mazebench/bench/system/descriptor.hpp"
#include "mazebench/bench/system/process_tree.hpp"
#include "mazebench/common/control_group.hpp"
#include "mazebench/common/files.hpp"
#include "mazebench/common/text.hpp"
#include "mazebench/grid/random.hpp"

namespace mazebench {
namespace {

ControlGroups groups_with(const std::string& name, const std::map<std::string, std::string>& files) {
  const std::filesystem::path root = scratch_file(name);
  for (const auto& [file, text] : files)
    write_file(root / (file.starts_with("proc") ? file : "sys/fs/cgroup/" + file),
               [&content = text](std::ostream& out) { out << content; });
  return ControlGroups(root);
}

TEST(ControlGroups, OfVersion2HaveTheTightestLimitOfAllAncestors) {
  const ControlGroups groups =
      groups_with("two", {{"proc/self/cgroup", "0::/job/step\n"},
                          {"job/cpu.max", "150000 100000\n"},
                          {"job/cpu.stat", "nr_periods 9\nnr_throttled 4\n"},
                          {"job/step/cpu.max", "max 100000\n"},
                          {"job/memory.max", "1000\n"},
                          {"job/memory.current", "900\n"},
                          {"job/memory.stat", "anon 700\ninactive_file 150\nactive_file 50\n"},
                          {"job/step/memory.max", "max\n"},
                          {"job/step/memory.events", "oom 3\noom_kill 2\n"}});
  EXPECT_EQ(groups.processor_quota(), 1.5);
  EXPECT_EQ(groups.throttlings(), 4);
  EXPECT_EQ(groups.free_memory(), 300);
  EXPECT_EQ(groups.memory_kills(), 2);
  std::filesystem::remove_all(scratch_file("two"));
}

TEST(ControlGroups, OfVersion1AreFoundAtTheTopInAContainer) {
  const ControlGroups groups =
      groups_with("one", {{"proc/self/cgroup", "4:memory:/docker/a\n3:cpu,cpuacct:/docker/a\n2:cpuset:/\n"},
                          {"cpu,cpuacct/cpu.cfs_quota_us", "200000\n"},
                          {"cpu,cpuacct/cpu.cfs_period_us", "50000\n"},
                          {"memory/memory.limit_in_bytes", "1000\n"},
                          {"memory/memory.usage_in_bytes", "600\n"},
                          {"memory/memory.stat", "inactive_file 1\ntotal_inactive_file 100\n"}});
  EXPECT_EQ(groups.processor_quota(), 4);
  EXPECT_EQ(groups.free_memory(), 500);
  std::filesystem::remove_all(scratch_file("one"));
  EXPECT_EQ(groups.processor_quota(), std::nullopt);
}

std::string repeated(std::string_view text, int times, std::string all = "") {
  for (int i = 0; i < times; ++i) all += text;
  return all;
}

TEST(SweepFiles, AreGuardedAgainstDepthAsTomlReadsThem) {
  for (const std::string& deep :
       {repeated("\"x,\".", 60'000) + "y=1", repeated("'#'.", 100) + "y=1", repeated("[ # ]\n", 100, "a="),
        repeated("[']',", 100, "a="), repeated("{b.c.d=", 30, "a="), "a=['''\n''''," + repeated("[", 100)}) {
    EXPECT_THAT([&] { parse_sweep_file(deep, "a.toml"); }, refuses_with("nested past the limit"))
        << deep.substr(0, 20);
  }
  const std::string brackets = repeated("[.", 80);
  for (const std::string& flat :
       {repeated("# see [\n", 80) + "walls='#'", "walls=\"\\\"" + brackets + "\"",
        "walls='''\n" + brackets + "'''", "timeout=[" + repeated("0.5,", 80) + "]"}) {
    EXPECT_EQ(parse_sweep_file(flat, "a.toml").size(), 1) << flat.substr(0, 20);
  }
}

TEST(SlurmArrays, AreRangesThatFitAndLeaveNothingOut) {
  EXPECT_EQ(array_ranges({0, 1, 2, 5, 7, 8}), "0-2,5,7-8");
  std::vector<int> even;
  for (int shard = 0; shard <= 9000; shard += 2) even.push_back(shard);
  EXPECT_EQ(array_ranges(even), "0-9000");
}

// Fills its standard error, and then blocks on it with the allocator's lock in hand.
[[noreturn]] void hang_in_the_allocator(const Descriptor& to_test) {
  // Only a process that has had threads takes the lock.
  std::thread([] {}).join();
  const Pipe unread;
  dup2(unread.to.get(), STDERR_FILENO);
  unread.to.write_all(std::string(fcntl(STDERR_FILENO, F_GETPIPE_SZ), ' '), "pipe");
  to_test.write_all("!", "pipe");
  malloc_stats();
  while (true) pause();
}

TEST(ProcessTree, EndsWithItsRootEvenIfTheSignalComesInAnAllocation) {
  const NewDescendants strays;
  Pipe alive;
  const int root = fork();
  if (root == 0) {
    end_descendants_on(SIGHUP);
    if (fork() != 0) hang_in_the_allocator(alive.to);
    setsid();
    if (fork() == 0) alive.to.write_all("!", "pipe");
    while (true) pause();
  }
  alive.to = {};
  char mark = 0;
  for (int ready = 0; ready < 2; ++ready) ASSERT_EQ(read(alive.from.get(), &mark, 1), 1);
  EXPECT_EQ(tree_of(root).size(), 3);
  std::this_thread::sleep_for(std::chrono::milliseconds(50));
  kill(root, SIGHUP);
  // The pipe closes once all three are gone.
  pollfd closed{alive.from.get(), POLLIN, 0};
  EXPECT_EQ(poll(&closed, 1, 20'000), 1);
}

TEST(Rows, AreWrittenAsTheyWereRead) {
  for (const std::string version : {"version_1", "version_2"}) {
    const std::string folder = MAZEBENCH_TESTS_FOLDER "/bench/" + version;
    const Columns columns = columns_of(read_manifest(folder + "/manifest.json"));
    const std::string lines = read_file(folder + "/runs.jsonl");
    for (const std::string_view line : split_words(lines, "\n"))
      EXPECT_EQ(Json::parse(json_line(parse_row(line, columns), columns)), Json::parse(line));
  }
}

TEST(ProcessorWatch, AGapInAPoolsSpinningDoesNotMakeTheRestWork) {
  using namespace std::chrono_literals;
  // An outside program's pool may spin for a quarter of a second.
  ProcessorWatch watch(2, false);
  watch.run_begins();
  const auto began = std::chrono::steady_clock::now();
  std::jthread pool([began](const std::stop_token& stop) {
    std::this_thread::sleep_until(began + 4ms);
    while (!stop.stop_requested()) {
      if (std::chrono::steady_clock::now() > began + 100ms) std::this_thread::sleep_for(10ms);
    }
  });
  watch.watch_after_last_stage();
  EXPECT_EQ(watch.extra().between_stages_s, 0);
}

}  // namespace
}  // namespace mazebench
