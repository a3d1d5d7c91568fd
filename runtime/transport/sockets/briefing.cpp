#include "runtime/transport/sockets/briefing.h"

#include <unistd.h>

#include <cerrno>
#include <cstdlib>

#include "runtime/transport/sockets/descriptor.h"
#include "runtime/values/packing.h"

namespace parlance::transport::sockets {
namespace {

/// Changes with the layout.
constexpr Int kMagic = 0x3146'4549'5242'4C50;
constexpr Int kLongestBytes = 64 << 20;

std::string pack_list(const std::vector<std::string>& texts) {
  std::string bytes;
  for (const std::string& text : texts) {
    values::pack_into(bytes, text);
  }
  return bytes;
}

std::vector<std::string> unpack_list(const std::string& bytes) {
  std::vector<std::string> texts;
  for (values::Unpacker fields(bytes); fields.has_more();) {
    texts.push_back(fields.text());
  }
  return texts;
}

/// Reads no further, since the input stays open for as long as the launch lives.
std::string read_input(Int count) {
  std::string bytes(static_cast<std::size_t>(count), '\0');
  for (std::size_t done = 0; done < bytes.size();) {
    const ssize_t got = ::read(STDIN_FILENO, bytes.data() + done, bytes.size() - done);
    if (got == 0 || (got < 0 && errno != EINTR)) {
      throw Error("nothing came from the launch; the remote shell must pass its standard input on (no ssh -n)");
    }
    done += got > 0 ? static_cast<std::size_t>(got) : 0;
  }
  return bytes;
}

}  // namespace

std::string write_briefing(const Briefing& briefing) {
  return values::pack(kMagic,
                      values::pack(briefing.secret, briefing.host, briefing.first_rank, briefing.ranks, briefing.tasks,
                                   briefing.coordinator.host, briefing.coordinator.port, briefing.folder,
                                   pack_list(briefing.command_line), pack_list(briefing.variables)));
}

Briefing receive_briefing() {
  const std::string opening = read_input(2 * sizeof(Int));
  values::Unpacker lengths(opening);
  const Int magic = lengths.number();
  const Int length = lengths.number();
  if (magic != kMagic || length < 0 || length > kLongestBytes) {
    throw Error("the launch is from another version of Parlance, or the remote shell changes its standard input");
  }
  const std::string bytes = read_input(length);
  values::Unpacker fields(bytes);
  Briefing briefing{fields.text(),
                    fields.text(),
                    fields.number(),
                    fields.number(),
                    fields.number(),
                    {fields.text(), fields.number()},
                    fields.text(),
                    unpack_list(fields.text()),
                    unpack_list(fields.text())};
  if (briefing.command_line.empty()) {
    throw Error("the launch sent no command line");
  }
  if (::chdir(briefing.folder.c_str()) != 0) {
    fail_to("enter the working folder " + briefing.folder + " on " + briefing.host);
  }
  for (const std::string& variable : briefing.variables) {
    const std::size_t equals = variable.find('=');
    ::setenv(variable.substr(0, equals).c_str(), variable.substr(equals + 1).c_str(), 1);
  }
  return briefing;
}

}  // namespace parlance::transport::sockets
