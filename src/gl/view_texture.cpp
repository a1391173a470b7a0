#include "gl/view_texture.h"

namespace petri::gl {
namespace {

void fit(Texture& target, const View& view) {
  if (target.width() != view.width || target.height() != view.height) {
    target = Texture(GL_RGBA8, view.width, view.height);
  }
}

}  // namespace

void draw_view(Engine& engine, const View& view, Texture& target) {
  ViewDrawer* drawer = engine.view_drawer();
  if (!drawer) return upload_view(engine.sample(view), view, target);
  fit(target, view);
  drawer->draw(view, target);
}

void upload_view(const DensityImage& image, const View& view, Texture& target) {
  fit(target, view);
  target.upload(GL_RGBA, GL_UNSIGNED_BYTE, image.data());
}

}  // namespace petri::gl
