/// @file
/// How many numbers make one query, key or value in this chapter's exercises.
#pragma once

/// Few enough for one thread to hold a query and its result.
constexpr int kHeadSize = 32;

/// The size that most large models use.
constexpr int kWideHeadSize = 128;
