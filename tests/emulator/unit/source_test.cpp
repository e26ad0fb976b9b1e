// Source files as people save them: encodings, and launches with spaces in their brackets.
#include <gtest/gtest.h>

#include <cstring>

#include "common/encoding.hpp"
#include "common/error.hpp"
#include "compiler/prepare_source.hpp"

namespace wbw::compiler {
namespace {

using namespace std::string_literals;

TEST(Encoding, LeavesUtf8AsItIs) {
  for (const char* text : {"", "a", "Müller", "// the end of the line in the café\n", "int a;\r\n",
                           "// 向量 é 🙂\n"})
    EXPECT_EQ(to_utf8(text), text);
}

TEST(Encoding, DropsAByteOrderMark) {
  EXPECT_EQ(to_utf8("\xef\xbb\xbfint é;"), "int é;");
  EXPECT_EQ(to_utf8("\xef\xbb\xbf"), "");
  EXPECT_EQ(to_utf8("\xff\xfe"), "");
}

TEST(Encoding, ReadsUtf16OfEitherOrderWithOrWithoutAMark) {
  for (const std::string& bytes : {"\xff\xfe/\0\x11\x54\n\0"s, "\xfe\xff\0/\x54\x11\0\n"s,
                                   "/\0\x11\x54\n\0"s, "\0/\x54\x11\0\n"s}) {
    EXPECT_EQ(to_utf8(bytes), "/向\n");
  }
}

TEST(Encoding, ReadsGbkEvenWhereACharacterEndsInABackslash) {
  EXPECT_EQ(to_utf8("// \xd2\xbb\xb8\xf6\xcf\xf2\xc1\xbf\nint a;"), "// 一个向量\nint a;");
  const std::string comment = "// \xd5\xe2\xca\xc7\xd2\xbb\xb8\xf6\xcf\xf2\xc1\xbf\n";
  EXPECT_EQ(to_utf8(comment + comment + "// \x95\x5c\nint a;"),
            "// 这是一个向量\n// 这是一个向量\n// 昞\nint a;");
}

// Each of these could pass for GBK.
TEST(Encoding, ReadsAWesternWordInAProgram) {
  std::string code;
  while (code.size() < 2000) code += "  const int index = blockIdx.x * blockDim.x + threadIdx.x;\n";
  for (const auto& [bytes, text] : {std::pair{"// M\xfcller\n", "// Müller\n"},
                                    {"// Gr\xf6\xdf"
                                     "e\n",
                                     "// Größe\n"},
                                    {"puts(\"fun\xe7\xe3o\");\n", "puts(\"função\");\n"},
                                    {"// 5 \x80\n", "// 5 €\n"},
                                    {"// 5 \xb5s, it\x92s slow\n", "// 5 µs, it’s slow\n"}}) {
    EXPECT_EQ(to_utf8(code + bytes + code).substr(code.size(), std::strlen(text)), text);
  }
}

TEST(Encoding, ReadsLatin1) { EXPECT_EQ(to_utf8("// caf\xe9\n"), "// café\n"); }

TEST(Encoding, CanBeNamed) {
  EXPECT_EQ(to_utf8("\xa3ukasz", "windows-1250"), "Łukasz");
  EXPECT_THROW(to_utf8("a", "klingon"), Error);
}

TEST(Encoding, LosesOnlyTheDamagedPartOfAFileWhoseEncodingIsKnown) {
  EXPECT_EQ(to_utf8("\xef\xbb\xbf// 向 \xe9\nint a;", "UTF-8"), "// 向 \ufffd\nint a;");
  EXPECT_EQ(to_utf8("\xff\xfex\0\x00\xd8y\0"s), "x\ufffdy");
  EXPECT_EQ(to_utf8("\xff\xfex\0\n"s), "x\ufffd");
}

TEST(Encoding, TakesNothingBeyondUnicodeForUtf8) {
  EXPECT_EQ(to_utf8("\xf8\x88\x80\x80\x80", "UTF-8"), "\ufffd\ufffd\ufffd\ufffd\ufffd");
}

TEST(Launches, AreClosedUpWithoutMovingWhatFollows) {
  EXPECT_EQ(close_up_launches("k << <a, b >> > (x);"), "k <<< a, b >>>  (x);");
  EXPECT_EQ(close_up_launches("k<< \t<1, 2>>  >\r\n(x);"), "k<<<  1, 2>>>  \r\n(x);");
  EXPECT_EQ(close_up_launches("k<<<1, 2>> >();"), "k<<<1, 2>>> ();");
  EXPECT_EQ(close_up_launches("k<T> << <1, 2>>>();"), "k<T> <<< 1, 2>>>();");
  EXPECT_EQ(close_up_launches("#define L k<< <1, 1>> > \\\n()"), "#define L k<<< 1, 1>>>  \\\n()");
}

TEST(Launches, MayHoldShiftsAndTemplates) {
  EXPECT_EQ(close_up_launches("k<< <n >> 8, 1 << 8>> >();"), "k<<< n >> 8, 1 << 8>>> ();");
  EXPECT_EQ(close_up_launches("k<< <1, size<T> >> >();"), "k<<< 1, size<T> >>> ();");
  EXPECT_EQ(close_up_launches("k<< <f<A<B<T>>>(), 1>> >();"), "k<<< f<A<B<T>>>(), 1>>> ();");
}

TEST(Launches, AreFoundAfterAwkwardTokens) {
  for (const std::string before : {"int n = 1'000;", "char c = '\"';", "auto s = \"\\\\\";",
                                   "auto s = R\"(\")\";", "#error don't\n", "/*/ \" */"}) {
    EXPECT_EQ(close_up_launches(before + "k<< <1, 1>> >();"), before + "k<<< 1, 1>>> ();");
  }
}

TEST(Launches, LeaveEverythingElseAlone) {
  for (const char* text : {
           "friend ostream& operator<< <T>(ostream&, const V<W<T> >&);",
           "operator /* shift */ << <>(out, v);",
           "A<B<C<int> > > (x);",
           "k< <<1, 1>>>(); k<<<1, 1> >>();",
           "k<<<1, 1>>>(); A<B<C<int> > >(x);",
           "puts(\"k<< <1, 1>> >() \\\" << <\");",
           "// k<< <1, 1>> >();",
           "/* \n k<< <1, 1>> >(); */",
           "u8R\"x(\")\" k<< <1, 1>> >() )x\"",
           "/* never ends << <",
           "\"never ends \\",
           "<<",
       }) {
    EXPECT_EQ(close_up_launches(text), text);
  }
}

TEST(Casts, ToVectorsForgetTheirArrays) {
  EXPECT_EQ(prepare_source("*(float4*)&t[i] = reinterpret_cast<const int4*>(t)[i];"),
            "*(float4*)+&t[i] = reinterpret_cast<const int4*>(+t)[i];");
  EXPECT_EQ(prepare_source("x; (float4&)s->t[f(i)] = reinterpret_cast<const float4&>(a[i + 1]);"),
            "x; (float4&)*(float4*)+&s->t[f(i)] = "
            "reinterpret_cast<const float4&>(*(float4*)+&a[i + 1]);");
  for (const char* text :
       {"v = (const float4&)make_float4(1, 2, 3, 4);", "auto f = [](float4&) mutable {};",
        "v = reinterpret_cast<float4&>(c[0] ? a[0] : b[0]);", "void f(float4*) const;",
        "n = sizeof(int4*) & m;", "p = (int*)&t[0];", "p = (float4*)nullptr;",
        "p = static_cast<float4*>(t);"}) {
    EXPECT_EQ(prepare_source(text), text);
  }
}

TEST(Launches, AreFoundInUtf16) {
  std::string bytes = "\xff\xfe";
  for (const char c : "k<< <1, 1>> >();"s) bytes += {c, '\0'};
  EXPECT_EQ(prepare_source(bytes), "k<<< 1, 1>>> ();");
}

}  // namespace
}  // namespace wbw::compiler
