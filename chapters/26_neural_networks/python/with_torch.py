"""Calls python_op on PyTorch's tensors. It needs a GPU."""
import torch

from binding import View, check, library


def swiglu(gate, up):
    for tensor in gate, up:
        if not tensor.is_cuda or tensor.dtype != torch.float32 or tensor.dim() != 2:
            raise TypeError("swiglu takes matrices of float32 on a GPU")
    if gate.shape != up.shape or gate.device != up.device:
        raise ValueError("gate and up must have the same shape and device")
    height, width = gate.shape
    out = gate.new_empty(height, width)
    views = [View(tensor.data_ptr(), *tensor.stride()) for tensor in (gate, up)]
    with torch.cuda.device(gate.device):
        stream = torch.cuda.current_stream().cuda_stream
        check(library.python_op(*views, out.data_ptr(), width, height, stream))
    return out


with torch.cuda.stream(torch.cuda.Stream()):
    gate, up = torch.randn(1000, 2 * 768, device="cuda").chunk(2, dim=1)
    torch.testing.assert_close(swiglu(gate, up), torch.nn.functional.silu(gate) * up)
print("python_op agrees with PyTorch.")
