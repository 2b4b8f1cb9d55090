// The PCA lab on tables with missing values, and on ill-scaled tables.
#include "core/random.hpp"
#include "tests/engine/pca_fixture.hpp"
#include "tests/engine/sample_files.hpp"
#include "web/labs/pca/model/captions.hpp"

using namespace svdlab;

namespace {

Bytes import_samples(std::string_view content) {
  const Checked<Bytes> bytes = import_content(content, kAsSamples);
  INFO(bytes.error_or(""));
  REQUIRE(bytes.has_value());
  return *bytes;
}

std::vector<int> read_sample_numbers(std::string_view content) {
  const Bytes bytes = import_samples(content);
  const Dataset data = dataset_of(bytes).value_or(Dataset());
  std::vector<int> numbers(data.rows);
  for (int row = 0; row < data.rows; ++row) numbers[row] = data.get_sample_number(row);
  return numbers;
}

std::string make_npy(const std::string& shape, const std::vector<double>& values) {
  return npy("<f8", shape, {reinterpret_cast<const char*>(values.data()), sizeof(double) * values.size()});
}

std::vector<double> make_gaussian_values(int count) {
  const Matrix values = Random(1, Stream::kTests).gaussian_matrix(count, 1);
  return {values.data(), values.data() + count};
}

}  // namespace

TEST_CASE("Samples keep the numbers of their data rows in the file", "[pca]") {
  CHECK(read_sample_numbers("a,b\n1,2\n3,4\n5,7\n") == std::vector{1, 2, 3});
  CHECK(read_sample_numbers("a,b\nNA,2\n3,4\n5,\n6,1\n7,?\n") == std::vector{2, 4});
  CHECK(read_sample_numbers("a,b\n,\n3,4\n,\n,\n6,1\n,\n") == std::vector{2, 5});
  CHECK(read_sample_numbers("x\n1\n\"\"\n3\n") == std::vector{1, 3});
  CHECK(read_sample_numbers("Title,\n,\na,b\n1,2\n\n# comment\n3,\n5,7\n") == std::vector{1, 3});
  CHECK(read_sample_numbers("Title,,\n,,\n1,2,3\n4,5,7\n") == std::vector{1, 2});
  CHECK(read_sample_numbers("n,a,b\nx,1,2\ny,,4\nz,5,7\nTotal,6,13\n") == std::vector{1, 3});
  CHECK(read_sample_numbers(make_npy("4, 2", {1, 2, NAN, 3, 4, 5, 6, 8})) == std::vector{1, 3, 4});
  CHECK(import_content("a,b\n1,\n2,3\n4,1e16\n", kAsSamples).error_or("").contains("row 3, column 2"));
}

TEST_CASE("Sample numbers on screen and in exports are those of the file", "[pca]") {
  PcaFixture unlabeled("source=birds", import_samples("a,b\n1,2\n3,\n5,7\n6,1\n"));
  CHECK(pca::format_sample_label(unlabeled.get_result().data, 1) == "sample 3");
  CHECK(export_arrays(unlabeled.rig).at("index").values == std::vector<double>{1, 3, 4});
  const CsvRows rows = unlabeled.export_csv(pca::Export::kScores);
  REQUIRE(rows.size() == 4);
  CHECK(rows[0] == std::vector<std::string>{"index", "PC1", "PC2"});
  CHECK(std::vector{rows[1][0], rows[2][0], rows[3][0]} == std::vector<std::string>{"1", "3", "4"});

  PcaFixture labeled("source=birds", import_samples("kind,a,b\nx,1,2\ny,3,\nz,5,7\nx,6,1\n"));
  const CsvRows labeled_rows = labeled.export_csv(pca::Export::kScores);
  CHECK(labeled_rows[0] == std::vector<std::string>{"label", "index", "PC1", "PC2"});
  CHECK(labeled_rows[2] == std::vector<std::string>{"\"z\"", "3", rows[2][1], rows[2][2]});
}

TEST_CASE("The first picture is selected by its number in the file", "[pca]") {
  std::vector<double> values = make_gaussian_values(20 * 4);
  values[4] = NAN;
  const Bytes with_gap = import_samples(make_npy("20, 2, 2", values));
  values.erase(values.begin() + 4, values.begin() + 8);
  const Bytes without_gap = import_samples(make_npy("19, 2, 2", values));
  const auto compute_psnr = [](const Bytes& dataset, int first) {
    return PcaFixture(printed("source=digits components=1 first=%d", first), dataset).rig.report()["psnr"];
  };
  CHECK(compute_psnr(with_gap, 6) == compute_psnr(without_gap, 5));
  CHECK(compute_psnr(with_gap, 6) != compute_psnr(without_gap, 6));
}

TEST_CASE("A stored dataset without sample numbers opens, and does not claim the file's numbers", "[pca]") {
  // Version 0.2.0's layout: the magic, ten integers, 3 × 2 bytes padded to 8, and an empty note.
  Bytes stored(kDatasetMagic.begin(), kDatasetMagic.end());
  for (const Bytes& part : {encode(3, 2, 0, 0, 0, 1, 0, 0, 1, 0), Bytes{1, 2, 5, 7, 6, 1, 0, 0}, Bytes{0}})
    stored.insert(stored.end(), part.begin(), part.end());
  PcaFixture fixture("source=birds", import_samples(std::string(stored.begin(), stored.end())));
  CHECK(fixture.rig.report() ==
        PcaFixture("source=birds", import_samples("1,2\n3,\n5,7\n6,1\n")).rig.report());
  CHECK(pca::format_sample_label(fixture.get_result().data, 1) == "complete sample 2");
  CHECK(fixture.get_model().stage().note.contains("complete rows only"));
  CHECK(fixture.export_csv(pca::Export::kScores)[0][0] == "complete sample");
}

TEST_CASE("A dataset whose sample numbers do not ascend from 1 is rejected", "[pca]") {
  const auto is_accepted = [](const std::vector<std::int32_t>& numbers) {
    const std::vector<double> values{1, 2};
    return dataset_of(
               encode_dataset({.rows = 2, .columns = 1}, std::array{bytes_of(values)}, {}, {}, numbers))
        .has_value();
  };
  CHECK(is_accepted({1, 5}));
  CHECK(!is_accepted({0, 5}));
  CHECK(!is_accepted({5, 5}));
}

TEST_CASE("The arrays of a table with a timestamp rebuild its small columns", "[pca]") {
  constexpr int kRowCount = 30;
  constexpr int kColumnCount = 140;
  constexpr int kTimestampColumn = 135;
  std::vector<double> values = make_gaussian_values(kRowCount * kColumnCount);
  for (int i = 0; i < kRowCount; ++i) {
    double& timestamp = values[i * kColumnCount + kTimestampColumn];
    timestamp = 1.7e12 + 1e9 * timestamp;
  }
  const Bytes dataset = import_samples(make_npy(printed("%d, %d", kRowCount, kColumnCount), values));
  PcaFixture fixture("source=birds", dataset);
  CHECK(fixture.get_model().stage().sentence.contains("over 99.99%"));
  CHECK(fixture.get_model().stage().sentence.contains("one column alone"));
  const Bytes script = fixture.get_model().scripts("a.npz").back().content;
  CHECK(std::string(script.begin(), script.end()).contains("'double'"));
  fixture.rig.set("components=29");
  const auto arrays = export_arrays(fixture.rig);
  double max_error = 0;
  for (int i = 0; i < kRowCount; ++i) {
    for (int j = 0; j < kTimestampColumn; ++j) {
      double rebuilt = arrays.at("mean").at(j);
      for (int k = 0; k < 29; ++k) rebuilt += arrays.at("scores").at(i, k) * arrays.at("components").at(k, j);
      max_error = std::max(max_error, std::abs(rebuilt - values[i * kColumnCount + j]));
    }
  }
  CHECK(max_error < 1e-5);
}

TEST_CASE("k-means finds planted clusters under a large mean that is not subtracted", "[pca]") {
  std::vector<double> values = make_gaussian_values(60 * 3);
  for (int i = 0; i < 60 * 3; ++i) values[i] += 1e7 + (i % 3 == i / 3 % 3 ? 100 : 0);
  PcaFixture fixture("source=birds center=false components=3 groups=cluster",
                     import_samples(make_npy("60, 3", values)));
  const std::vector<int>& clusters = *fixture.get_result().clusters;
  for (int i = 0; i < 60; ++i) {
    for (int j = 0; j < 3; ++j) CHECK((clusters[i] == clusters[j]) == (i % 3 == j));
  }
}

TEST_CASE("A refinement in steps shows progress and equals one at once, even if its worker is lost",
          "[pca]") {
  std::vector<double> values = make_gaussian_values(600 * 12);
  for (std::size_t i = 7; i < values.size(); i += 12) values[i] *= 1e10;
  const auto dataset = std::make_shared<const Bytes>(import_samples(make_npy("600, 12", values)));
  int refining_round_count = 0;
  const auto compute_variances = [&](bool in_steps) {
    Jobs jobs;
    Worker worker(all_handlers());
    pca::Fitting fitting({"data"}, dataset, in_steps, 1);
    for (int round = 0;; ++round) {
      REQUIRE(round < 100);
      jobs.begin_round();
      if (const auto fit = fitting.ask(jobs)) return fit->variances;
      jobs.end_round(true);
      for (const Posting& posting : jobs.take_postings()) jobs.receive(posting.lane, worker.run(posting));
      CHECK(fitting.progress() <= 1);
      if (!fitting.is_refining() || ++refining_round_count != 5) continue;
      worker = Worker(all_handlers());
      jobs.lose_worker(pca::kMainLane);
    }
  };
  CHECK(compute_variances(true) == compute_variances(false));
  CHECK(refining_round_count >= pca::kRefinementSteps / 2);
}

TEST_CASE("A fraction below a stated level is not displayed as that level", "[pca]") {
  CHECK(pca::percent(0.94990) == "94.99%");
  CHECK(pca::percent(0.899996) == "89.9996%");
  CHECK(pca::percent(0.9) == "90.0%");
  CHECK(pca::percent(0.8994) == "89.9%");
  CHECK(pca::percent(1) == "100.0%");
}
