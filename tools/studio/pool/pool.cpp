#include "tools/studio/pool/pool.h"

#include <fmt/core.h>
#include <poll.h>
#include <sys/eventfd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>

namespace parlance::studio {
namespace {

using namespace std::chrono_literals;
using Clock = WorkerProcess::Clock;
using Silence = WorkerProcess::Silence;

/// An edit asks for `read`, `sketch` and `preview` at once.
constexpr std::size_t kFirstWorkers = 3;
constexpr std::size_t kMostIdleWorkers = 6;

/// A cancelled job may finish if it is younger, since a new worker would cost more. Nothing waits for it.
constexpr auto kGrace = 50ms;

/// After a longer job a worker may hold much memory.
constexpr auto kRetirement = 1s;

/// For a launcher to end its tasks and clear up.
constexpr auto kPatience = 3s;

Response cancelled() { return refusal(Reason::kCancelled, "a later request took this one's place, or stopped it"); }

}  // namespace

/// A request, for as long as it is being answered.
class Pool::Job {
 public:
  Job(Pool& pool, const Route& route) : pool_(pool), route_(route), cancellation_(::eventfd(0, EFD_CLOEXEC)) {
    if (!cancellation_.is_open()) {
      throw Error(std::string("cannot take another request: ") + std::strerror(errno));
    }
    const std::scoped_lock lock(pool_.mutex_);
    if (pool_.is_closed_) {
      throw Failure(Reason::kCancelled, "the studio is closing");
    }
    for (const Job* earlier : pool_.jobs_) {
      if (&earlier->route_ == &route && route.effort != Effort::kEditing) {
        earlier->cancel();
      }
    }
    pool_.jobs_.push_back(this);
  }
  Job(const Job&) = delete;
  Job& operator=(const Job&) = delete;
  ~Job() {
    const std::scoped_lock lock(pool_.mutex_);
    pool_.jobs_.remove(this);
    pool_.job_ended_.notify_all();
  }

  [[nodiscard]] const Route& route() const { return route_; }
  [[nodiscard]] int cancellation() const { return cancellation_.get(); }
  void cancel() const { ::eventfd_write(cancellation(), 1); }

  [[nodiscard]] bool is_cancelled() const {
    pollfd watched{cancellation(), POLLIN, 0};
    return ::poll(&watched, 1, 0) > 0;
  }

 private:
  Pool& pool_;
  const Route& route_;
  support::Descriptor cancellation_;
};

Pool::Pool(std::filesystem::path folder)
    : folder_(std::move(folder)), scratch_(std::in_place), scratch_path_(scratch_->path()) {
  while (idle_.size() < kFirstWorkers) {
    idle_.push_back(std::make_unique<WorkerProcess>(kEvaluatorRole, folder_, scratch_path_));
  }
}

Response Pool::answer(std::string_view name, const std::string& body) {
  const Job job(*this, *find_route(name));
  return job.route().effort == Effort::kRunning ? run(job, body) : evaluate(job, body);
}

Response Pool::evaluate(const Job& job, const std::string& body) {
  const Clock::time_point start = Clock::now();
  Worker worker = take_worker();
  // Something else may have killed those that were idle.
  for (std::size_t tried = 0; !worker->ask(job.route().name, body) && tried < kMostIdleWorkers; ++tried) {
    worker = take_worker();
  }
  replenish();
  auto result = worker->await(start + std::chrono::seconds(job.route().most_seconds), job.cancellation());
  if (auto* response = std::get_if<Response>(&result)) {
    if (Clock::now() - start < kRetirement) {
      keep(std::move(worker));
    }
    return std::move(*response);
  }
  switch (std::get<Silence>(result)) {
    case Silence::kCancelled:
      if (std::holds_alternative<Response>(worker->await(start + kGrace, -1))) {
        keep(std::move(worker));
      }
      return cancelled();
    case Silence::kOverdue:
      return refusal(Reason::kFailed, fmt::format("gave up after {} seconds; try fewer tasks or shorter loops, or use "
                                                  "the command line, which has no limit",
                                                  job.route().most_seconds));
    case Silence::kDied: break;
  }
  return refusal(Reason::kFailed, "the process that worked on this ended without an answer, perhaps short of memory");
}

Response Pool::run(const Job& job, const std::string& body) {
  const std::scoped_lock turn(running_);
  if (job.is_cancelled()) {
    return cancelled();
  }
  WorkerProcess worker(kRunnerRole, folder_, scratch_path_);
  auto result = worker.ask(job.route().name, body) ? worker.await(std::nullopt, job.cancellation()) : Silence::kDied;
  if (auto* response = std::get_if<Response>(&result)) {
    return std::move(*response);
  }
  if (std::get<Silence>(result) == Silence::kDied) {
    return refusal(Reason::kFailed, "the process that watched the run ended without an answer");
  }
  worker.interrupt();
  static_cast<void>(worker.await(Clock::now() + kPatience, -1));
  return cancelled();
}

Pool::Worker Pool::take_worker() {
  if (const std::scoped_lock lock(mutex_); !idle_.empty()) {
    Worker worker = std::move(idle_.back());
    idle_.pop_back();
    return worker;
  }
  return std::make_unique<WorkerProcess>(kEvaluatorRole, folder_, scratch_path_);
}

void Pool::keep(Worker worker) {
  const std::scoped_lock lock(mutex_);
  if (idle_.size() < kMostIdleWorkers) {
    idle_.push_back(std::move(worker));
  }
}

/// A spare warms up before it is needed.
void Pool::replenish() {
  const std::scoped_lock lock(mutex_);
  if (idle_.empty()) {
    idle_.push_back(std::make_unique<WorkerProcess>(kEvaluatorRole, folder_, scratch_path_));
  }
}

void Pool::stop_run() {
  std::unique_lock lock(mutex_);
  const auto is_run = [](const Job* job) { return job->route().effort == Effort::kRunning; };
  for (const Job* job : jobs_) {
    if (is_run(job)) {
      job->cancel();
    }
  }
  job_ended_.wait(lock, [&] {
    return std::ranges::none_of(jobs_, [&](const Job* job) { return is_run(job) && job->is_cancelled(); });
  });
}

void Pool::close() {
  std::unique_lock lock(mutex_);
  is_closed_ = true;
  std::ranges::for_each(jobs_, &Job::cancel);
  job_ended_.wait(lock, [&] { return jobs_.empty(); });
  idle_.clear();
  scratch_.reset();
}

}  // namespace parlance::studio
