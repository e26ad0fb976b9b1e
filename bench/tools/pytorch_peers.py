"""Times the peers of chapters 18, 26 and 27 that only PyTorch has, at the ladders' sizes.

Run it straight after the ladders, on the same card:

    ./course bench conv2d_tiled network_rows attention_half
    python3 bench/tools/pytorch_peers.py > docs/results/pytorch.txt
"""
import statistics
import time

import torch
import torch.nn.functional as F
from torch.nn.attention import SDPBackend, sdpa_kernel


def median_ms(work):
    """As the harness does it: 200 ms to warm up, and then the median of 41 runs."""
    work()
    warm = time.monotonic() + 0.2
    while time.monotonic() < warm:
        work()
        torch.cuda.synchronize()
    events = [torch.cuda.Event(enable_timing=True) for _ in range(42)]
    work()  # Python then keeps ahead of the GPU, so its own time is not counted.
    events[0].record()
    for event in events[1:]:
        work()
        event.record()
    torch.cuda.synchronize()
    return statistics.median(a.elapsed_time(b) for a, b in zip(events, events[1:]))


def uniform(*shape, dtype=torch.float32):
    """The same multiples of 1/512 as the ladders' inputs."""
    return (torch.randint(-1024, 1024, shape, device="cuda") / 512).to(dtype)


def report(name, work, amount, unit):
    ms = median_ms(work)
    print(f"{name:32} {ms:10.4f} {amount / ms / 1e6:10.1f} {unit}")


print(f"{torch.cuda.get_device_name()}, PyTorch {torch.__version__}\n")
print(f"{'32768 rows of 4096 floats':32} {'median ms':>10}")
x, residual, weight, bias = uniform(32768, 4096), uniform(32768, 4096), uniform(4096), uniform(4096)
report("softmax", lambda: F.softmax(x, 1), 2 * x.nbytes, "GB/s")
report("layer_norm", lambda: F.layer_norm(x, [4096], weight, bias), 2 * x.nbytes, "GB/s")
report("add_, then rms_norm", lambda: F.rms_norm(residual.add_(x), [4096], weight), 4 * x.nbytes, "GB/s")

print(f"\n{'4 x 16 heads, 4096 x 128 halves':32} {'median ms':>10}")
q, k, v = (uniform(4, 16, 4096, 128, dtype=torch.half) for _ in range(3))
for name, backend in ("FlashAttention-2", SDPBackend.FLASH_ATTENTION), ("cuDNN", SDPBackend.CUDNN_ATTENTION):
    with sdpa_kernel(backend):
        report(name, lambda: F.scaled_dot_product_attention(q, k, v), 4 * 4096 * q.numel(), "GFLOP/s")

print(f"\n{'8192 x 8192 floats, 7 x 7':32} {'median ms':>10}")
torch.backends.cudnn.benchmark, torch.backends.cudnn.allow_tf32 = True, False
image, window = uniform(1, 1, 8192, 8192), uniform(1, 1, 7, 7)
report("conv2d", lambda: F.conv2d(image, window, padding=3), 2 * image.nbytes, "GB/s")
