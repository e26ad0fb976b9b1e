/// @file
/// Estimate a chance by random trials, with a stream of numbers for each thread.
#pragma once

/// Two friends each come to a cafe at a random time from 0 to 1, all times being equally likely.
/// They meet if the two times differ by less than `patience`. That is one trial. Runs several
/// experiments of many trials, and counts the meetings in each.
///
/// All trials are independent: within an experiment, between experiments, and between calls with
/// different seeds, even neighbouring ones. So four times the trials halve the error. The same
/// arguments always give the same counts. The function need not wait for its kernels.
///
/// For full marks, one experiment of 131072 trials is shared by at least 4 blocks, with at least 16
/// lanes of a warp at work on average. The random numbers are used where they are made: nothing is
/// allocated. And there are at most 8192 atomics.
///
/// @param seed Chooses the random numbers.
/// @param patience From 0 to 1.
/// @param experiments The number of experiments, from 1 to 65535.
/// @param trials The number of trials in each, from 0 to 2^30.
/// @param meetings Device memory for an int for each experiment. It may hold anything at the start.
void count_meetings(unsigned long long seed, float patience, int experiments, int trials,
                    int* meetings);
