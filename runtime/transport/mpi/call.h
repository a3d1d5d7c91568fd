#pragma once

// A collective with all its arguments worked out, so that running it is one indirect call.

#include <cstring>
#include <memory>
#include <tuple>
#include <vector>

#include "runtime/transport/mpi/step_link.h"

namespace parlance::transport::mpi {

class Call : public execute::Prepared {
 public:
  virtual void perform() = 0;

  virtual void repeat(Int count) {
    for (; count != 0; --count) {
      perform();
    }
  }

  /// `request` is the slot's own, which it may leave null.
  virtual void post(MPI_Request* request, std::size_t slot) = 0;

  // What its arguments point to.
  std::vector<int> numbers;
  std::vector<MPI_Datatype> types;
};

/// One function of MPI, and its nonblocking twin.
template <auto kBlocking, auto kNonblocking, typename... Arguments>
class LibraryCall final : public Call {
 public:
  explicit LibraryCall(Arguments... arguments) : arguments_(arguments...) {}

  void perform() override {
    std::apply([](Arguments... arguments) { kBlocking(arguments...); }, arguments_);
  }

  void repeat(Int count) override {
    std::apply(
        [count](Arguments... arguments) {
          for (Int left = count; left != 0; --left) {
            kBlocking(arguments...);
          }
        },
        arguments_);
  }

  void post(MPI_Request* request, std::size_t /*slot*/) override {
    std::apply([request](Arguments... arguments) { kNonblocking(arguments..., request); }, arguments_);
  }

 private:
  std::tuple<Arguments...> arguments_;
};

/// For what one function cannot do, or not without stopping our own pending collectives.
class CompoundCall final : public Call {
 public:
  /// Comes first, where MPI would otherwise be given buffers that overlap.
  struct Copy {
    std::byte* to = nullptr;
    const std::byte* from = nullptr;
    std::size_t bytes = 0;
  };

  CompoundCall(Copy copy, std::vector<std::unique_ptr<Call>> parts, Background& background)
      : copy_(copy), parts_(std::move(parts)), background_(background) {}

  void perform() override {
    copy();
    for (const std::unique_ptr<Call>& part : parts_) {
      if (!background_.has_own()) {
        part->perform();
        continue;
      }
      MPI_Request request = MPI_REQUEST_NULL;
      part->post(&request, 0);
      background_.attend(request);
      MPI_Wait(&request, MPI_STATUS_IGNORE);  // NOLINT(clang-analyzer-optin.mpi.MPI-Checker): the part has posted it
    }
  }

  void post(MPI_Request* request, std::size_t slot) override {
    copy();
    for (const std::unique_ptr<Call>& part : parts_) {
      part->post(part == parts_.front() ? request : background_.further_request(slot), slot);
    }
  }

 private:
  void copy() const {
    if (copy_.bytes > 0) {
      std::memcpy(copy_.to, copy_.from, copy_.bytes);
    }
  }

  Copy copy_;
  std::vector<std::unique_ptr<Call>> parts_;
  Background& background_;
};

/// One of our own algorithms.
class OwnCall final : public Call {
 public:
  OwnCall(execute::Routine routine, const StepLink& link) : routine_(std::move(routine)), link_(link) {}

  void perform() override { routine_.perform(link_); }
  void post(MPI_Request* /*request*/, std::size_t slot) override { link_.background->post(routine_, slot); }

 private:
  execute::Routine routine_;
  const StepLink& link_;
};

}  // namespace parlance::transport::mpi
