/* Lua 5.4's bytecode, as lua_dump writes it. The format is the same in every 5.4 release. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include <lua.h>

#include "core/kernel/arena.h"

_Static_assert(LUA_VERSION_NUM == 504, "kernels read the bytecode of Lua 5.4");

// clang-format off
typedef enum {
    OP_MOVE, OP_LOADI, OP_LOADF, OP_LOADK, OP_LOADKX, OP_LOADFALSE, OP_LFALSESKIP, OP_LOADTRUE, OP_LOADNIL,
    OP_GETUPVAL, OP_SETUPVAL, OP_GETTABUP, OP_GETTABLE, OP_GETI, OP_GETFIELD,
    OP_SETTABUP, OP_SETTABLE, OP_SETI, OP_SETFIELD, OP_NEWTABLE, OP_SELF,
    OP_ADDI, OP_ADDK, OP_SUBK, OP_MULK, OP_MODK, OP_POWK, OP_DIVK, OP_IDIVK, OP_BANDK, OP_BORK, OP_BXORK,
    OP_SHRI, OP_SHLI,
    OP_ADD, OP_SUB, OP_MUL, OP_MOD, OP_POW, OP_DIV, OP_IDIV, OP_BAND, OP_BOR, OP_BXOR, OP_SHL, OP_SHR,
    OP_MMBIN, OP_MMBINI, OP_MMBINK, OP_UNM, OP_BNOT, OP_NOT, OP_LEN, OP_CONCAT, OP_CLOSE, OP_TBC, OP_JMP,
    OP_EQ, OP_LT, OP_LE, OP_EQK, OP_EQI, OP_LTI, OP_LEI, OP_GTI, OP_GEI, OP_TEST, OP_TESTSET,
    OP_CALL, OP_TAILCALL, OP_RETURN, OP_RETURN0, OP_RETURN1,
    OP_FORLOOP, OP_FORPREP, OP_TFORPREP, OP_TFORCALL, OP_TFORLOOP,
    OP_SETLIST, OP_CLOSURE, OP_VARARG, OP_VARARGPREP, OP_EXTRAARG,
} ty_opcode;
// clang-format on

/* In OP_MMBIN and the like, the metamethods count from here in the order of OP_ADD to OP_SHR. */
enum { TY_FIRST_ARITHMETIC_EVENT = 6 };

/* An instruction's bits, read in each of the ways that some opcode reads them. */
typedef struct {
    ty_opcode op;
    int a, b, c, bx, ax, signed_b, signed_c, signed_bx, jump;
    bool k;
} ty_bytecode;

typedef struct {
    enum {
        TY_K_NIL = 0,
        TY_K_FALSE = 1,
        TY_K_TRUE = 17,
        TY_K_INTEGER = 3,
        TY_K_FLOAT = 19
    } tag; /* or text */
    lua_Integer integer;
    lua_Number number;
    const char *text;
    size_t size;
} ty_literal;

typedef struct {
    uint8_t in_stack, index, kind; /* a register of the enclosing function, or else one of its upvalues */
} ty_upvalue_place;

typedef struct ty_prototype {
    const char *source; /* as error messages give it */
    int first_line, parameters, registers, code_size, upvalue_count;
    bool has_varargs;
    const uint8_t *code;
    int *lines; /* by instruction; NULL if stripped */
    ty_literal *literals;
    const ty_upvalue_place *upvalues;
    struct ty_prototype *children;
} ty_prototype;

/* Of the Lua function on top of the stack. */
const ty_prototype *ty_read_prototype(lua_State *L, ty_arena *arena);

ty_bytecode ty_bytecode_at(const ty_prototype *prototype, int pc);
