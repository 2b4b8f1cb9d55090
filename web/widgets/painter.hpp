// Draws pictures with a shader of its own: pixels stay crisp when enlarged and are averaged when shrunk,
// and palettes are applied there.
#pragma once

#include "web/stage/picture.hpp"
#include "web/widgets/rect.hpp"
#include "web/widgets/theme.hpp"

namespace svdlab {

struct Placing {
  Rect frame;  // what is drawn
  Rect whole;  // where the whole picture would lie
  float radius = 0;
  float opacity = 1;
  Colour neutral = 0;  // for zero in a signed picture, and for gaps
};

// Needs a current GL context for all its life.
class Painter {
 public:
  Painter();
  ~Painter();
  Painter(const Painter&) = delete;

  // Queues a picture in the current window.
  void draw(const Picture& picture, const Placing& placing);

  // Lets go of the pictures that this frame has not queued.
  void end_frame();

 private:
  struct Texture {
    std::vector<std::weak_ptr<const Plane>> planes;
    int halvings = 0;
    unsigned name = 0, serial = 0;  // GL uses a name again
    bool used = false;
  };
  // The renderer compares these by their bytes.
  struct Call {
    unsigned program, texture, serial;
    Size size;
    Palette palette;
    Placing placing;
  };

  const Texture& texture_of(const Picture& picture, int halvings);
  static void render(const Call& call);

  unsigned program_, serial_ = 0;
  std::vector<Texture> textures_;
};

}  // namespace svdlab
