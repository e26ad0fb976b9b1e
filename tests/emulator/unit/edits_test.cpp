// The compiler driver's edits of IR and PTX, on the forms of several versions of Clang.
#include <gtest/gtest.h>

#include "common/error.hpp"
#include "compiler/edits.hpp"
#include "compiler/long_functions.hpp"
#include "compiler/variables.hpp"

namespace wbw::compiler {
namespace {

std::string module_of(int clang_version, const std::string& body) {
  return concat("define void @k(ptr %p) {\n", body, "\n}\n!llvm.ident = !{!0}\n",
                "!0 = !{!\"clang version ", clang_version, ".1.0\"}\n",
                R"(!1 = !DIFile(filename: "main.cu", directory: "/caf\C3\A9"))", "\n");
}

std::string marked(int clang_version, const std::string& body) {
  return prepare_device_ir(module_of(clang_version, body)).marked;
}

std::string with_variable(const std::string& record, const std::string& fields) {
  return module_of(19, "  %tmp = alloca i32, align 4\n" + record) + "!2 = !DILocalVariable(" +
         fields + ")\n";
}

constexpr const char* kRecord = "    #dbg_declare(ptr %tmp, !2, !DIExpression(), !3)";
constexpr const char* kUsers = R"(name: "sum", scope: !4, file: !1, line: 5)";

TEST(DeviceIr, TakesNamesFromDebugInformationAlone) {
  const auto is_marked = [](const std::string& ir, const std::string& name) {
    // The id is that of the node !2. What has no name has no id.
    const std::string id = name.empty() ? "" : concat(", ", first_variable_id(ir) + 2);
    return contains(prepare_device_ir(ir).marked, concat("\\22", name, "\\22", id, ';'));
  };
  const char* call =
      "  call void @llvm.dbg.declare(metadata ptr %tmp, metadata !2, metadata !DIExpression()), "
      "!dbg !3";
  EXPECT_TRUE(is_marked(with_variable(kRecord, kUsers), "sum"));
  EXPECT_TRUE(is_marked(with_variable(call, kUsers), "sum"));
  EXPECT_TRUE(is_marked(with_variable(kRecord, R"(name: "this", flags: DIFlagArtificial)"), ""));
  EXPECT_TRUE(is_marked(module_of(19, "  %sum = alloca i32, align 4"), ""));
}

TEST(LongFunctions, HaveOnlyPlainCallsSpelledOut) {
  const std::string plain =
      with_calls_spelled_out("  %2 = call noundef i32 @_Z1ff(float noundef %1) #4, !dbg !7");
  EXPECT_TRUE(contains(plain, "call.uni (retval0), _Z1ff, (param0);"));
  EXPECT_TRUE(contains(plain, R"("=r,f,~{memory}"(float %1), !dbg !7)"));
  for (const char* other :
       {"  %2 = call float @sqrtf(float %1)\n", "  %2 = call i32 @_Z1fc(i8 %1)\n",
        "  %2 = call i32 @_Z1f1S(ptr byval(%struct.S) align 4 %1)\n"}) {
    EXPECT_EQ(with_calls_spelled_out(other), other);
  }
}

TEST(DeviceIr, SpellsOutFloatAccessesWhereClangWouldMoveBits) {
  const char* load = "  %a = load volatile float, ptr %p, align 4, !dbg !7";
  EXPECT_TRUE(contains(marked(21, load),
                       R"(asm\0Ald.volatile.f32 $0, [$1];", "=f,l,~{memory}"(ptr %p), !dbg !7)"));
  EXPECT_TRUE(contains(marked(21, "  store double -2.0, ptr %p, align 8"),
                       R"(asm\0Ast.f64 [$1], $0;", "d,l,~{memory}"(double -2.0, ptr %p))"));
  EXPECT_TRUE(contains(marked(19, load), load));
  const char* packed = "  %a = load float, ptr %p, align 1";
  EXPECT_TRUE(contains(marked(21, packed), packed));
}

TEST(DeviceIr, RefusesFormsThatItCannotEdit) {
  for (const char* line :
       {"  %a = alloca i32", "  %a = fptoui float %x into i8", "  %a = load float, ptr %p",
        "  call void @llvm.memcpy.p0.p0.i32(ptr %p, ptr %p, i32 8, i1 false)"}) {
    EXPECT_THROW(marked(21, line), Error) << line;
  }
  EXPECT_THROW(prepare_device_ir(with_variable("    #debug(ptr %tmp, !2)", kUsers)), Error);
  EXPECT_THROW(prepare_device_ir(module_of(19, kRecord)), Error);
  EXPECT_THROW(prepare_device_ir(module_of(19, "") + "!2 = distinct !DICompileUnit(file: !1)\n"),
               Error);
  EXPECT_THROW(prepare_device_ir("define void @k() {\n}\n"), Error);
}

TEST(PtxEdits, MarkEveryManagedVariableOrFail) {
  const std::string ptx =
      "//\n.global .align 4 .u32 n;\n.visible .global .align 8192 .b8 m[8] = {1};\n";
  EXPECT_EQ(finish_ptx(ptx, {"m"}),
            replace_all(ptx, ".align 8192", ".attribute(.managed) .align 8192"));
  EXPECT_THROW(finish_ptx(ptx, {"m", "other"}), Error);
}

TEST(PtxEdits, MendEveryRotationOrFail) {
  const std::string rest = "\tsub.u32 \t%amt2, 64, %r2;\n";
  EXPECT_EQ(finish_ptx("\tshl.b64 \t%lhs, %rd1, %r2;\n" + rest, {}),
            "\tand.b32 \t%amt2, %r2, 63;\n\tshl.b64 \t%lhs, %rd1, %amt2;\n\tsub.u32 \t%amt2, 64, "
            "%amt2;\n");
  EXPECT_THROW(finish_ptx("\tret;\n" + rest, {}), Error);
}

TEST(StandIns, RefuseARegistrationOfAnotherForm) {
  const std::string variable = "\n@x = internal global i32 undef, align 4\n";
  const std::string call = "  call void @__cudaRegisterVar(ptr %0, ptr @x, i32 0)\n";
  EXPECT_NO_THROW(prepare_stand_ins(variable + call, "", false));
  EXPECT_THROW(prepare_stand_ins(call, "", false), Error);
  EXPECT_THROW(prepare_stand_ins(variable + replace_all(call, "i32 0", "i1 false"), "", false),
               Error);
}

}  // namespace
}  // namespace wbw::compiler
