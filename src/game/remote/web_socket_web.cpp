#include <emscripten/websocket.h>
#include <fmt/format.h>

#include <mutex>
#include <thread>
#include <utility>

#include "base/error.h"
#include "game/remote/web_socket.h"
#include "system/browser.h"

namespace petri::remote {

/// The browser calls the handlers on the page's own thread.
struct WebSocket::Call {
  template <class Event>
  static bool on_event(int /*type*/, const Event* event, void* user) {
    Call& call = *static_cast<Call*>(user);
    const std::lock_guard lock(call.mutex);
    call.take(*event);
    return true;
  }

  void take(const EmscriptenWebSocketOpenEvent& /*event*/) { is_open = true; }
  void take(const EmscriptenWebSocketMessageEvent& event) {
    inbox.emplace_back(reinterpret_cast<const char*>(event.data), event.numBytes);
  }
  void take(const EmscriptenWebSocketCloseEvent& event) {
    ending = event.reason[0] != '\0' ? event.reason : is_open ? "the relay hung up" : "no answer";
    is_open = false;
  }

  EMSCRIPTEN_WEBSOCKET_T socket = 0;
  std::mutex mutex;  // Guards the rest.
  bool is_open = false;
  std::optional<std::string> ending;
  std::vector<std::string> inbox;
};

WebSocket::WebSocket(const SiteUrl& relay) : call_(std::make_unique<Call>()) {
  const std::string url =
      fmt::format("{}://{}{}relay", relay.secure ? "wss" : "ws", relay.authority(), relay.path);
  // The browser would throw on the page's thread, which stops Petri. It makes an exception for this machine.
  const bool on_this_machine = relay.address.host == "localhost" || relay.address.host == "127.0.0.1";
  if (!relay.secure && !on_this_machine && ask_page("site").get().starts_with("https:"))
    throw InputError("a page on https cannot use a relay on http; give the relay's https address");
  EmscriptenWebSocketCreateAttributes attributes{url.c_str(), nullptr, true};
  call_->socket = emscripten_websocket_new(&attributes);
  emscripten_websocket_set_onopen_callback(call_->socket, call_.get(), Call::on_event);
  emscripten_websocket_set_onmessage_callback(call_->socket, call_.get(), Call::on_event);
  emscripten_websocket_set_onclose_callback(call_->socket, call_.get(), Call::on_event);
}

WebSocket::~WebSocket() {
  emscripten_websocket_close(call_->socket, 1000, "");
  emscripten_websocket_delete(call_->socket);
}

bool WebSocket::is_open() const {
  const std::lock_guard lock(call_->mutex);
  return call_->is_open;
}

std::optional<std::string> WebSocket::ending() const {
  const std::lock_guard lock(call_->mutex);
  return call_->ending;
}

void WebSocket::send(const std::string& message) {
  emscripten_websocket_send_binary(call_->socket, const_cast<char*>(message.data()), message.size());
}

std::vector<std::string> WebSocket::receive(double seconds) {
  std::this_thread::sleep_for(std::chrono::duration<double>(seconds));
  const std::lock_guard lock(call_->mutex);
  return std::exchange(call_->inbox, {});
}

}  // namespace petri::remote
