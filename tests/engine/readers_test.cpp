#include <catch2/catch_test_macros.hpp>
#include <cmath>

#include "tests/engine/sample_files.hpp"
#include "web/session/files.hpp"
#include "web/tables/expression.hpp"
#include "web/tables/notation.hpp"

using namespace svdlab;

namespace {

using Values = std::vector<double>;

// The number of columns, then the values row by row.
Values read(std::string_view content, std::string_view reading = kAsSamples) {
  const Checked<Bytes> bytes = import_content(content, reading);
  INFO(bytes.error_or(""));
  REQUIRE(bytes.has_value());
  const Dataset data = dataset_of(*bytes).value_or(Dataset());
  Values values{1.0 * data.columns};
  for (int i = 0; i < data.rows * data.columns; ++i)
    values.push_back(data.at(i / data.columns, i % data.columns));
  return values;
}

std::string repeated(std::string_view part, int count) {
  std::string text;
  for (int i = 0; i < count; ++i) text += part;
  return text;
}

}  // namespace

TEST_CASE("A table reads the same however it was saved") {
  for (const char* text :
       {"1.5,-2\n3,1200\n5,6\n", "a;b\r\n1,5;-2\r\n3;1.200\r\n5;6", "a\tb\r1.5\t−2\r3\t1,200\r5\t6\r",
        "  1.5   -2\n\n 3 1.2e3\n 5 6\n",
        "Title, A\n\nn,a,b,\n\"x, \"\"\",1.5,-2,\nz,3,\"1,200\",\n,,,\nw,5,6,\nTotal,9,9,\n",
        ",0,1\n0,1.5,-2\n1,3,1200\n2,5,6\n", "\"a\" \"b\"\n\"1\" 1.5 -2\n\"2\" 3 1200\n\"3\" 5 6\n",
        "# made by hand\nland,2019,2020\nx,$1.50,-2\ny,3,1 200\nz,5,6%\n", "1,5 -2\n3 1200\n5 6\n",
        "A = [1.5 -2; 3 1200\n5, 6];", "array([[1.5, -2.],\n  [3, 1200],\n  [5, 6]], dtype=float32)",
        "[[1.5 -2]\n [3 1200]\n [5 6]]",
        R"($\begin{pmatrix} \frac{3}{2} & -\sqrt{4} \\ 3 & 1200 \\ 5 & 6 \end{pmatrix}$)"}) {
    CAPTURE(text);
    for (const std::string_view reading : {kAsMatrix, kAsSamples})
      CHECK(read(text, reading) == Values{2, 1.5, -2, 3, 1200, 5, 6});
  }
  CHECK(read("x\n1,5\n2,5\n") == Values{1, 1.5, 2.5});
}

TEST_CASE("Spaces and empty cells in a table do not change its separator") {
  CHECK(read("n\ta\tb\nSample 1\t5\t6\nSample 2\t7\t8\n") == Values{2, 5, 6, 7, 8});
  CHECK(read("Sample 1, 5, 6\nSample 2, 7, 8\n") == Values{2, 5, 6, 7, 8});
  CHECK(read("a\tb\tc\n1\t2\t3\n\t\t9\n4\t5\t6\n") == Values{3, 1, 2, 3, 4, 5, 6});
  CHECK(read("1 2\t3\n4 5\t6\n") == Values{3, 1, 2, 3, 4, 5, 6});
}

TEST_CASE("What a table shows only near its end also holds for its first rows") {
  const Values marks = read("a;b\n1,250;2\n" + repeated("3;4\n", 400) + "0,5;6\n");
  CHECK(marks[1] == 1.25);
  CHECK(marks.end()[-2] == 0.5);
  CHECK(read(repeated("1,2,\n", 400) + "3,4,5\n6,7,8\n") == Values{3, 3, 4, 5, 6, 7, 8});
  CHECK(read("a,b,c\n1,,2\n3,,4\n", kAsMatrix) == Values{2, 1, 2, 3, 4});
  CHECK(read("n,a,b\nx,1,2\ny,3,4\nTotal,,6\n", kAsMatrix) == Values{2, 1, 2, 3, 4});
  CHECK(read("1,2" + repeated("\n", 3000) + "3,4", kAsMatrix) == Values{2, 1, 2, 3, 4});
}

TEST_CASE("Samples with gaps are left out and counted, and text becomes the label") {
  const Bytes bytes = *import_content("a,kind,b\n1,猫,2\nNA,dog,3\n4,dog,\n5,dog,6\n", kAsSamples);
  const Dataset data = dataset_of(bytes).value_or(Dataset());
  REQUIRE(data.rows == 2);
  CHECK(data.rows_left_out == 2);
  CHECK(data.class_names[data.labels[0]] == "猫");
  CHECK(data.class_names[data.labels[1]] == "dog");
  CHECK(data.column_name(1) == "b");
}

TEST_CASE("What cannot be read is refused with its cause and place") {
  const std::pair<std::string, const char*> cases[]{
      {"1,2,3\n4,5\n6,7,8\n", "line 2 has 2 values"},
      {"1,2\n3,4,5\n6,7,8\n", "line 1 has 2 values"},
      {"a,b\n1,2\n3,oops\n5,6\n", "“oops” at line 3, column 2"},
      {"1,x,3\n4,5,6\n7,8,9\n", "“x” at line 1, column 2"},
      {"a;b\n1,234;5\n6;7\n", "decimals or thousands"},
      {"a;b\n1.5;2,5\n6;7\n", "has a decimal comma"},
      {"a,b\n1,2\n\"3,4\n", "line 3 opens a quotation mark"},
      {"1,2\n3,\n", "line 2, column 2 has no value"},
      {"a,b\nx,y\nx,y\n1,2\nx,y\nx,y\n", "none holds numbers"},
      {"1,2\n" + repeated("1,", 300'000) + "\n3,4\n", "line 2 has more than 200,000 values"},
      {repeated("1\n", 100'000) + "\"", "above line 100000 alone it is 99999 × 1"},
      {repeated("1;", 9'000'000), "up to 4,194,304 entries"},
      {"2*[1 2; 3 4]", "outside its brackets"},
      {"1.0e+03 *\n1 2 3\n4 5 6\n", "factor"},
      {"[1 2; 3]", "Row 2 has length 1"},
      {npy("<c16", "1, 1", "0123456789abcdef"), "complex"},
      {npy("<f8", "100000, 100000", "x"), "cut short"},
      {npy("|u1", "1, 2049", std::string(2049, 'x')), "up to 2048"}};
  for (const auto& [content, cause] : cases) {
    const std::string message = import_content(content, kAsMatrix).error_or("");
    CAPTURE(content, message);
    CHECK(message.contains(cause));
  }
}

TEST_CASE("Entries may be expressions") {
  CHECK(evaluate("-2^2") == -4);
  CHECK(evaluate("2√9/(1 + 2)") == 2);
  CHECK(evaluate("np.sqrt(5)") == std::sqrt(5));
  for (const char* bad : {"", "1/0", "sqrt(-1)", "1 2", "(1", "0x10", "1e200", "1/2√3", "x^0"})
    CHECK(!evaluate(bad));
}

TEST_CASE("A tab inside an entry does not reach the matrix's link") {
  CHECK(read_notation("(1\t+2)\t3").transform(notation_of) == "(1+2),3");
}

TEST_CASE("Arrays are read in either order and endianness") {
  using namespace std::string_view_literals;
  CHECK(read(npy(">i2", "2, 1", "\xff\xfe\1\0"sv)) == Values{1, -2, 256});
  CHECK(read(npy("<f2", "2,", "\0\x3e\0\xc0"sv)) == Values{1, 1.5, -2});
  CHECK(read("\0\0\x08\3\0\0\0\2\0\0\0\1\0\0\0\2abcd"sv) == Values{2, 97, 98, 99, 100});
  const Bytes by_columns = npy_file("", std::array{2, 3}, Values{1, 4, 2, 5, 3, 6.5}).content;
  CHECK(read(std::string(by_columns.begin(), by_columns.end())) == Values{3, 1, 2, 3, 4, 5, 6.5});
}

TEST_CASE("CIFAR-10's planes become interleaved pixels") {
  const std::string record = '\3' + std::string(1024, 'r') + std::string(1024, 'g') + std::string(1024, 'b');
  const Bytes bytes = *import_content(record + record, kAsSamples);
  const Dataset data = dataset_of(bytes).value_or(Dataset());
  REQUIRE(data.channels == 3);
  CHECK(Values{data.at(1, 3), data.at(1, 4), data.at(1, 5)} == Values{'r', 'g', 'b'});
  CHECK(data.class_names[data.labels[1]] == "cat");
}
