#pragma once

#include <condition_variable>
#include <deque>
#include <list>
#include <memory>
#include <mutex>

#include "support/files.h"
#include "tools/studio/pool/worker_process.h"
#include "tools/studio/worker/routes.h"

namespace parlance::studio {

/// Has each request answered by a process of its own, so that none can hold up, or bring down, the server.
/// A worker dies with the thread that started it, so the threads that call this must last.
class Pool {
 public:
  explicit Pool(std::filesystem::path folder);

  /// Needs a name that `find_route` knows. Throws Error.
  [[nodiscard]] Response answer(std::string_view name, const std::string& body);

  /// Returns once the run and all its processes have gone.
  void stop_run();

  /// Ends every worker and removes the scratch folder. Later requests fail.
  void close();

  /// Private to the user.
  [[nodiscard]] const std::filesystem::path& scratch_folder() const { return scratch_path_; }

 private:
  using Worker = std::unique_ptr<WorkerProcess>;
  class Job;

  [[nodiscard]] Response evaluate(const Job& job, const std::string& body);
  [[nodiscard]] Response run(const Job& job, const std::string& body);
  [[nodiscard]] Worker take_worker();
  void keep(Worker worker);
  void replenish();

  std::filesystem::path folder_;
  std::optional<support::TemporaryFolder> scratch_;
  std::filesystem::path scratch_path_;

  std::mutex running_;  ///< held for the length of a run, since two would spoil each other's times
  std::mutex mutex_;    ///< guards what follows
  std::condition_variable job_ended_;
  std::list<const Job*> jobs_;
  std::deque<Worker> idle_;  ///< the warmest is last
  bool is_closed_ = false;
};

}  // namespace parlance::studio
