#include "game/remote/web_socket.h"

#include <libwebsockets.h>

#include <array>
#include <deque>
#include <utility>

#include "base/error.h"

namespace petri::remote {

struct WebSocket::Call {
  static int on_event(lws* socket, lws_callback_reasons reason, void* /*user*/, void* data,
                      std::size_t size) {
    constexpr std::size_t longest_message = 1 << 16;
    constexpr std::size_t close_code_size = 2;
    Call& call = *static_cast<Call*>(lws_context_user(lws_get_context(socket)));
    const auto* text = static_cast<const char*>(data);
    switch (reason) {
      case LWS_CALLBACK_CLIENT_ESTABLISHED:
        call.socket = socket;
        return 0;
      case LWS_CALLBACK_CLIENT_RECEIVE:
        call.arriving.append(text, size);
        if (call.arriving.size() > longest_message) return -1;
        if (lws_is_final_fragment(socket) != 0) call.inbox.push_back(std::exchange(call.arriving, {}));
        return 0;
      case LWS_CALLBACK_CLIENT_WRITEABLE:
        return call.write() ? 0 : -1;
      case LWS_CALLBACK_WS_PEER_INITIATED_CLOSE:
        if (size > close_code_size) call.end({text + close_code_size, size - close_code_size});
        return 0;
      case LWS_CALLBACK_OPENSSL_PERFORM_SERVER_CERT_VERIFICATION:
        // `size` is OpenSSL's verdict, which stands. The error that follows would not name the cause.
        if (size == 0) call.end("its certificate is not trusted");
        return 0;
      case LWS_CALLBACK_CLIENT_CONNECTION_ERROR:
        call.end(text ? text : "no answer");
        return 0;
      case LWS_CALLBACK_CLIENT_CLOSED:
        call.end("the relay hung up");
        return 0;
      default:
        return 0;
    }
  }

  bool write() {
    if (outbox.empty() || !socket) return true;
    // The library writes the frame's header in front of the message.
    std::string frame = std::string(LWS_PRE, '\0') + outbox.front();
    outbox.pop_front();
    if (!outbox.empty()) lws_callback_on_writable(socket);
    return lws_write(socket, reinterpret_cast<unsigned char*>(frame.data()) + LWS_PRE, frame.size() - LWS_PRE,
                     LWS_WRITE_BINARY) >= 0;
  }

  void end(std::string reason) {
    socket = nullptr;
    if (!ending) ending = std::move(reason);
  }

  lws* socket = nullptr;  // Set while it is open.
  std::optional<std::string> ending;
  std::string arriving;
  std::vector<std::string> inbox;
  std::deque<std::string> outbox;
  lws_sorted_usec_list_t alarm{};
  std::array<lws_protocols, 2> protocols{{{"petri", on_event}, {}}};
  // Last, because destroying the context still calls on_event().
  std::unique_ptr<lws_context, decltype(&lws_context_destroy)> context{nullptr, lws_context_destroy};
};

WebSocket::WebSocket(const SiteUrl& relay) : call_(std::make_unique<Call>()) {
#ifndef LWS_WITH_TLS
  if (relay.secure)
    throw InputError("this Petri has no TLS; open the link in a browser, or use an http relay");
#endif
  lws_set_log_level(0, nullptr);
  lws_context_creation_info setup{};
  setup.user = call_.get();
  setup.port = CONTEXT_PORT_NO_LISTEN;
  setup.protocols = call_->protocols.data();
  setup.options = relay.secure ? LWS_SERVER_OPTION_DO_SSL_GLOBAL_INIT : 0;
  setup.gid = setup.uid = -1;
  setup.fd_limit_per_thread = 8;
  call_->context.reset(lws_create_context(&setup));

  const std::string host = relay.authority();
  const std::string path = relay.path + "relay";
  lws_client_connect_info target{};
  target.context = call_->context.get();
  target.address = relay.address.host.c_str();
  target.port = relay.address.port;
  target.host = host.c_str();
  target.path = path.c_str();
  target.alpn = "http/1.1";
  // A redirection would lead to a relay that the user did not name.
  target.ssl_connection = LCCSCF_HTTP_NO_FOLLOW_REDIRECT | (relay.secure ? LCCSCF_USE_SSL : 0);
  if (!call_->context || !lws_client_connect_via_info(&target)) call_->end("no answer");
}

WebSocket::~WebSocket() = default;

bool WebSocket::is_open() const {
  return call_->socket != nullptr;
}

std::optional<std::string> WebSocket::ending() const {
  return call_->ending;
}

void WebSocket::send(const std::string& message) {
  call_->outbox.push_back(message);
  lws_callback_on_writable(call_->socket);
}

std::vector<std::string> WebSocket::receive(double seconds) {
  if (call_->ending) return {};
  // The library's wait ends only at an event or an alarm.
  lws_context* context = call_->context.get();
  lws_sul_schedule(
      context, 0, &call_->alarm, [](lws_sorted_usec_list_t*) {}, static_cast<lws_usec_t>(seconds * 1e6));
  lws_service(context, 0);
  lws_sul_cancel(&call_->alarm);
  return std::exchange(call_->inbox, {});
}

}  // namespace petri::remote
