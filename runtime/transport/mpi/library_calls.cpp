#include "runtime/transport/mpi/library_calls.h"

#include <algorithm>
#include <bit>
#include <climits>

#include "runtime/collectives/varying.h"
#include "runtime/values/mpi_operators.h"

namespace parlance::transport::mpi {
namespace {

using Block = plan::Exchange::Block;

MPI_Op operator_named(std::string_view name) {
  const std::array<MPI_Op, kReductionOperators.size()> operators{MPI_SUM, MPI_PROD, MPI_MAX,  MPI_MIN, MPI_LAND,
                                                                 MPI_LOR, MPI_LXOR, MPI_BAND, MPI_BOR, MPI_BXOR};
  return operators.at(
      static_cast<std::size_t>(std::ranges::find(kReductionOperators, name) - kReductionOperators.begin()));
}

MPI_Datatype type_of(Element element) {
  switch (element) {
    case Element::kInteger: return MPI_INT;
    case Element::kDouble: return MPI_DOUBLE;
    case Element::kFloat: return MPI_FLOAT;
    case Element::kByte: break;
  }
  return MPI_UNSIGNED_CHAR;
}

/// The built-in operators take no derived type, so more elements than an int counts take several calls.
template <typename Add>
void in_stretches(Int count, Element element, Add add) {
  const Int longest = count <= INT_MAX ? INT_MAX : 1 << 30;
  Int done = 0;
  do {
    add(done * plan::size_of(element), static_cast<int>(std::min(count - done, longest)));
    done += longest;
  } while (done < count);
}

class Resolver {
 public:
  Resolver(const execute::ReadyCollective& ready, Communicator group, std::string_view default_operator,
           LargeTypes& types, Staging& staging)
      : out_(ready.out),
        in_(ready.in),
        root_(ready.root),
        group_(group),
        default_operator_(default_operator),
        types_(types),
        staging_(staging) {}

  void operator()(const plan::Barrier& /*barrier*/) { add<MPI_Barrier, MPI_Ibarrier>("Barrier"); }

  void operator()(const plan::Broadcast& broadcast) {
    const Extent extent = types_.extent_of(broadcast.size);
    add<MPI_Bcast, MPI_Ibcast>("Bcast", in_, extent.count, extent.type, root_);
  }

  void operator()(const plan::Distribute& distribute) {
    in_stretches(distribute.count, distribute.element, [&](Int offset, int count) {
      add<MPI_Bcast, MPI_Ibcast>("Bcast", in_ + offset, count, type_of(distribute.element), root_);
    });
  }

  void operator()(const plan::Exchange& exchange);
  void operator()(const plan::Combine& combine);
  void operator()(const plan::Blocks& blocks);

  LibraryCalls calls;

 private:
  /// The communicator follows the arguments.
  template <auto kBlocking, auto kNonblocking, typename... Arguments>
  Call& add(std::string_view function, Arguments... arguments) {
    calls.function = function;
    return *calls.parts.emplace_back(
        std::make_unique<LibraryCall<kBlocking, kNonblocking, Arguments..., MPI_Comm>>(arguments..., group_.handle));
  }

  void separate_buffers(Int out_bytes, Int in_bytes);
  const void* input_at(Int offset) const;
  void add_reduce_scatter(const plan::Combine& combine, MPI_Op op);
  void add_varying(const plan::Blocks& blocks, const std::vector<Int>& starts);
  void add_long_varying(const plan::Blocks& blocks, const std::vector<Int>& starts);
  void add_long_exchange(const std::vector<Block>& sent, const std::vector<Block>& received);

  std::byte* out_;
  std::byte* in_;
  bool is_in_place_ = false;
  int root_;
  Communicator group_;
  std::string_view default_operator_;
  LargeTypes& types_;
  Staging& staging_;
};

void Resolver::separate_buffers(Int out_bytes, Int in_bytes) {
  if (execute::overlap(out_, out_bytes, in_, in_bytes)) {
    calls.copy = {staging_.place_for(out_, out_bytes), out_, static_cast<std::size_t>(out_bytes)};
    out_ = calls.copy.to;
  }
}

const void* Resolver::input_at(Int offset) const {
  return is_in_place_ ? MPI_IN_PLACE : out_ + offset;  // NOLINT(performance-no-int-to-ptr)
}

void Resolver::operator()(const plan::Exchange& exchange) {
  if (exchange.uniform) {
    const Extent block = types_.block_of(exchange.sent[0].size, group_.size);
    add<MPI_Alltoall, MPI_Ialltoall>("Alltoall", out_, block.count, block.type, in_, block.count, block.type);
    return;
  }
  if (exchange.largest_total > INT_MAX) {
    add_long_exchange(exchange.sent, exchange.received);
    return;
  }
  std::vector<int> numbers;
  for (const auto* blocks : {&exchange.sent, &exchange.received}) {
    for (const auto field : {&Block::size, &Block::offset}) {
      std::ranges::for_each(*blocks, [&](const Block& block) { numbers.push_back(static_cast<int>(block.*field)); });
    }
  }
  const auto list = [&](std::size_t index) { return numbers.data() + index * exchange.sent.size(); };
  Call& call = add<MPI_Alltoallv, MPI_Ialltoallv>("Alltoallv", out_, list(0), list(1), MPI_BYTE, in_, list(2), list(3),
                                                  MPI_BYTE);
  call.numbers = std::move(numbers);
}

// The displacements of the ...v functions are ints, so past that each block is a type that includes its offset.
void Resolver::add_long_exchange(const std::vector<Block>& sent, const std::vector<Block>& received) {
  const std::size_t members = sent.size();
  std::vector<int> numbers(members);  // the displacements, which are all 0, and then the counts
  std::vector<MPI_Datatype> types;
  for (const auto* blocks : {&sent, &received}) {
    for (const Block& block : *blocks) {
      const Extent extent = types_.extent_of(block.size, block.offset);
      numbers.push_back(extent.count);
      types.push_back(extent.type);
    }
  }
  const auto list = [&](std::size_t index) { return numbers.data() + index * members; };
  Call& call = add<MPI_Alltoallw, MPI_Ialltoallw>("Alltoallw", out_, list(1), list(0), types.data(), in_, list(2),
                                                  list(0), types.data() + members);
  call.numbers = std::move(numbers);
  call.types = std::move(types);
}

void Resolver::operator()(const plan::Combine& combine) {
  MPI_Op op = operator_named(collectives::name_of(combine.op, default_operator_));
  MPI_Datatype type = type_of(combine.element);
  if (combine.form == Reducing::kScatter) {
    add_reduce_scatter(combine, op);
    return;
  }
  const bool has_root = combine.form == Reducing::kWhole && combine.root != plan::kEveryMember;
  const bool has_result = !has_root || group_.rank == root_;
  const Int bytes = combine.count * plan::size_of(combine.element);
  is_in_place_ = has_result && out_ == in_;
  separate_buffers(bytes, has_result && !is_in_place_ ? bytes : 0);
  in_stretches(combine.count, combine.element, [&](Int offset, int count) {
    const void* input = input_at(offset);
    std::byte* result = in_ != nullptr ? in_ + offset : nullptr;
    if (has_root) {
      add<MPI_Reduce, MPI_Ireduce>("Reduce", input, result, count, type, op, root_);
    } else if (combine.form == Reducing::kWhole) {
      add<MPI_Allreduce, MPI_Iallreduce>("Allreduce", input, result, count, type, op);
    } else if (combine.form == Reducing::kScan) {
      add<MPI_Scan, MPI_Iscan>("Scan", input, result, count, type, op);
    } else {
      add<MPI_Exscan, MPI_Iexscan>("Exscan", input, result, count, type, op);
    }
  });
}

void Resolver::add_reduce_scatter(const plan::Combine& combine, MPI_Op op) {
  MPI_Datatype type = type_of(combine.element);
  const Int element_bytes = plan::size_of(combine.element);
  const auto piece_of = [&](int member) { return collectives::scattered_piece(combine.count, group_.size, member); };
  const bool is_long = combine.count > INT_MAX;
  is_in_place_ = out_ == in_ && !is_long;
  separate_buffers(combine.count * element_bytes, is_in_place_ ? 0 : piece_of(group_.rank).count * element_bytes);
  if (is_long) {
    // Libraries add the pieces' counts up in an int.
    for (int member = 0; member < group_.size; ++member) {
      in_stretches(piece_of(member).count, combine.element, [&](Int offset, int count) {
        add<MPI_Reduce, MPI_Ireduce>("Reduce", input_at(piece_of(member).start * element_bytes + offset),
                                     member == group_.rank ? in_ + offset : nullptr, count, type, op, member);
      });
    }
  } else if (combine.count % group_.size == 0) {
    add<MPI_Reduce_scatter_block, MPI_Ireduce_scatter_block>("Reduce_scatter_block", input_at(0), in_,
                                                             static_cast<int>(piece_of(0).count), type, op);
  } else {
    std::vector<int> counts(static_cast<std::size_t>(group_.size));
    std::ranges::generate(counts, [&, member = 0]() mutable { return static_cast<int>(piece_of(member++).count); });
    Call& call =
        add<MPI_Reduce_scatter, MPI_Ireduce_scatter>("Reduce_scatter", input_at(0), in_, counts.data(), type, op);
    call.numbers = std::move(counts);
  }
}

void Resolver::operator()(const plan::Blocks& blocks) {
  const bool is_on_all = blocks.root == plan::kEveryMember;
  const std::vector<Int> starts = collectives::starts_of(blocks.sizes);
  const Int total = blocks.sizes.empty() ? blocks.size * group_.size : starts.back();
  const Int row_bytes = is_on_all || group_.rank == root_ ? total : 0;
  separate_buffers(blocks.scatters ? row_bytes : blocks.size, blocks.scatters ? blocks.size : row_bytes);
  if (!blocks.sizes.empty()) {
    total > INT_MAX ? add_long_varying(blocks, starts) : add_varying(blocks, starts);
    return;
  }
  const auto [count, type] = types_.block_of(blocks.size, group_.size);
  if (blocks.scatters) {
    add<MPI_Scatter, MPI_Iscatter>("Scatter", out_, count, type, in_, count, type, root_);
  } else if (is_on_all) {
    add<MPI_Allgather, MPI_Iallgather>("Allgather", out_, count, type, in_, count, type);
  } else {
    add<MPI_Gather, MPI_Igather>("Gather", out_, count, type, in_, count, type, root_);
  }
}

void Resolver::add_varying(const plan::Blocks& blocks, const std::vector<Int>& starts) {
  std::vector<int> numbers;
  for (const auto* list : {&blocks.sizes, &starts}) {
    std::ranges::for_each(*list, [&](Int number) { numbers.push_back(static_cast<int>(number)); });
  }
  const int* sizes = numbers.data();
  const int* offsets = sizes + blocks.sizes.size();
  const auto own = static_cast<int>(blocks.size);
  if (blocks.scatters) {
    add<MPI_Scatterv, MPI_Iscatterv>("Scatterv", out_, sizes, offsets, MPI_BYTE, in_, own, MPI_BYTE, root_);
  } else if (blocks.root == plan::kEveryMember) {
    add<MPI_Allgatherv, MPI_Iallgatherv>("Allgatherv", out_, own, MPI_BYTE, in_, sizes, offsets, MPI_BYTE);
  } else {
    add<MPI_Gatherv, MPI_Igatherv>("Gatherv", out_, own, MPI_BYTE, in_, sizes, offsets, MPI_BYTE, root_);
  }
  calls.parts.back()->numbers = std::move(numbers);
}

void Resolver::add_long_varying(const plan::Blocks& blocks, const std::vector<Int>& starts) {
  const auto has_row = [&](int member) { return blocks.root == plan::kEveryMember || member == root_; };
  std::vector<Block> row;
  std::vector<Block> own;
  for (int member = 0; const Int size : blocks.sizes) {
    row.push_back({starts[row.size()], has_row(group_.rank) ? size : 0});
    own.push_back({0, has_row(member++) ? blocks.size : 0});
  }
  blocks.scatters ? add_long_exchange(row, own) : add_long_exchange(own, row);
}

}  // namespace

std::byte* Staging::place_for(const std::byte* input, Int bytes) {
  const std::size_t room = std::bit_ceil(static_cast<std::size_t>(bytes));
  return places_.try_emplace({input, room}, room).first->second.data();
}

LibraryCalls library_calls_for(const execute::ReadyCollective& ready, Communicator group,
                               std::string_view default_operator, LargeTypes& types, Staging& staging) {
  Resolver resolver(ready, group, default_operator, types, staging);
  std::visit(resolver, ready.operation->kind);
  return std::move(resolver.calls);
}

}  // namespace parlance::transport::mpi
