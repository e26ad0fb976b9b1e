/// @file
/// Run all the rounds of a simulation in one launch, with a barrier for the whole grid.
#pragma once

/// Lets `n` people gossip. In each round, everybody's opinion becomes the mean of two from the
/// round before: their own, and that of person `friends[i]`. At the end `opinions` holds the last
/// round.
///
/// The starter's results are right already, and must stay so. For full marks, there is one launch
/// however many rounds there are, made with `cudaLaunchCooperativeKernel`. It works on any card,
/// for more people than the card can hold threads, and at least 8 blocks share 40,000 people. The
/// function need not wait for it.
///
/// @param opinions Device memory holding `n` floats.
/// @param spare Device memory for `n` more, to use as you like.
/// @param friends Device memory holding `n` numbers from 0 to `n - 1`.
/// @param n From 1 to 2^30.
/// @param rounds At least 1.
void gossip(float* opinions, float* spare, const int* friends, int n, int rounds);
