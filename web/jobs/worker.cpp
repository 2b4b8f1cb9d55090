#include "web/jobs/worker.hpp"

#include <algorithm>
#include <cassert>

namespace svdlab {

std::span<std::uint8_t> Worker::replace_data(std::size_t position, std::size_t size) {
  memo_.data.resize(std::max(memo_.data.size(), position + 1));
  memo_.data[position] = Bytes();
  return memo_.data[position] = Bytes(size);
}

Bytes Worker::run(const Posting& posting) {
  for (std::size_t i = 0; i < posting.data.size(); ++i) {
    if (posting.data[i])
      std::ranges::copy(*posting.data[i], replace_data(i, posting.data[i]->size()).begin());
  }
  return run(posting.request);
}

Bytes Worker::run(ByteView encoded) {
  const auto request = decode<Request>(encoded);
  ByteView job = request.job;
  const auto found = std::ranges::find(handlers_, take<std::string>(job), &Handler::name);
  assert(found != handlers_.end());
  Bytes reply = found->run(job, memo_);
  while (reply.empty() && request.to_the_end) reply = found->run(job, memo_);
  memo_.trim(request.memo_budget);
  return reply;
}

}  // namespace svdlab
