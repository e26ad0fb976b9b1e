/// @file
/// Let the lanes of a warp that want the same counter share one atomic.
#pragma once

/// In place of a desk or a ticket: none.
constexpr int kNone = -1;

/// Gives each of `n` customers a numbered ticket for the desk that they want.
///
/// `counters[d]` is the next ticket of desk `d`. If it is 7 and three customers want that desk,
/// they get 7, 8 and 9, in any order, and it becomes 10. A customer whose desk is #kNone gets the
/// ticket #kNone.
///
/// For full marks, the customers 0 to 31, 32 to 63 and so on make at most one atomic for each
/// different desk among them. Atomics on shared memory count too. The function need not wait for
/// the kernel.
///
/// @param desks Device memory holding each customer's desk. There may be millions of desks.
/// @param n From 0 to 2^30.
/// @param counters Device memory with a counter for each desk. None will overflow.
/// @param tickets Device memory for each customer's ticket.
void hand_out_tickets(const int* desks, int n, int* counters, int* tickets);
