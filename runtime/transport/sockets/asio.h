#pragma once

// Heavy: only dialing.cpp and switchboard.cpp include this.

// Boost 1.74's Asio uses std::exchange without including it.
#include <utility>
//
#include <boost/asio/basic_socket_acceptor.hpp>
#include <boost/asio/generic/stream_protocol.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/read.hpp>
#include <boost/asio/write.hpp>

namespace parlance::transport::sockets {

namespace asio = boost::asio;

/// TCP and Unix sockets alike.
using Stream = asio::generic::stream_protocol;
using Acceptor = asio::basic_socket_acceptor<Stream>;
using Failure = boost::system::error_code;

}  // namespace parlance::transport::sockets
