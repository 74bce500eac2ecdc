/* The indices of a queue from one thread to one other, which neither of them ever waits for.
 * The items live in an array of the user's, at index % capacity. */
#pragma once

#include <stdatomic.h>
#include <stdint.h>

typedef struct {
    _Atomic uint64_t written, read;
} ty_ring;

static inline uint64_t ty_ring_written(ty_ring *ring) {
    return atomic_load_explicit(&ring->written, memory_order_acquire);
}

static inline uint64_t ty_ring_read(ty_ring *ring) {
    return atomic_load_explicit(&ring->read, memory_order_acquire);
}

/* The writer hands over all items before `index`. */
static inline void ty_ring_publish(ty_ring *ring, uint64_t index) {
    atomic_store_explicit(&ring->written, index, memory_order_release);
}

/* The reader has finished with all items before `index`. */
static inline void ty_ring_consume(ty_ring *ring, uint64_t index) {
    atomic_store_explicit(&ring->read, index, memory_order_release);
}
