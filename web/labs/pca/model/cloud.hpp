// The points that a student generates or drags.
#pragma once

#include "core/dense/dense.hpp"
#include "web/labs/pca/model/params.hpp"
#include "web/scene/scene.hpp"

namespace svdlab::pca {

bool shows_cloud(const Scene& scene);

// A point in each row, before the cloud is moved and its unit changed.
Dense cloud_of(const Scene& scene);

// As a dataset, and after those.
Bytes cloud_dataset(const Scene& scene);

std::string points_text(const Dense& cloud);

}  // namespace svdlab::pca
