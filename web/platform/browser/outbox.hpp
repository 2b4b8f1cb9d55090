// What the page's module tells the shell after each call. shell/protocol.ts describes the same JSON.
#pragma once

#include "web/app/app.hpp"

namespace svdlab {

class Outbox {
 public:
  // Lets go of the bytes that the last answer pointed to.
  void begin() { held_.clear(); }

  void add_state(Json& answer, Session& session);
  void add_requests(Json& answer, Requests& requests);
  // Only the twins that have changed.
  void add_twins(Json& answer, const Twins& twins);

  // A view of bytes in the module's memory, good until the next call.
  Json lend(Shared<Bytes> bytes);

 private:
  std::vector<Shared<Bytes>> held_;
  std::vector<Twin> twins_;
  Revision revision_ = 0, failed_revision_ = 0;
};

}  // namespace svdlab
