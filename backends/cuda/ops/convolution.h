/// A convolution between Keras's tensors and cuDNN's: it reorders the kernel, and pads what cuDNN cannot.
#pragma once

#include "backends/cuda/cudnn/convolution_calls.h"

namespace layerbench::cuda {

/// All views are dense: images and results [batch, space..., channels], kernels [window..., channels / groups,
/// filters]. A transposed convolution is the same with the image and the result in each other's place.
class ConvolutionSteps
{
public:
    ConvolutionSteps(Program& program, const Window& window, Index groups, const Shape& image, const Shape& result,
                     ImageLayout layout);

    /// As cuDNN takes them. The steps that convert them are added where they are needed.
    Array addKernel(const View& kernel, bool isConstant);
    Array addImage(const View& image);
    Array addResult(const View& result);

    /// With a bias, cuDNN adds it and applies ReLU.
    void addForward(Array image, Array kernel, const View& result, const View& reluBias = {});
    void addImageGradient(Array resultGradient, Array kernel, const View& gradient);
    void addKernelGradient(Array image, Array resultGradient, const View& gradient);

private:
    /// Whether cuDNN gets a padded copy of the image.
    bool isPadded() const { return m_padded != m_image || m_shifts != Shape(m_shifts.size()); }
    /// Images of this shape as they lie in memory for cuDNN, in cuDNN's order of axes.
    View inLayout(Array array, const Shape& shape) const;
    Array converted(const View& images);
    /// Has `write` fill an array for cuDNN, and brings that to the images.
    void addWriting(const View& images, const std::function<void(Array)>& write);
    /// Keras's kernel with its axes in the order of cuDNN's memory.
    View reordered(const View& kernel) const;

    Program& m_program;
    ImageLayout m_layout;
    Index m_groups;
    Window m_window;
    Shape m_image;
    Shape m_result;
    Shape m_padded; ///< the image with the part of its padding that cuDNN does not add
    Shape m_shifts; ///< of the image within that
    std::optional<ConvolutionCalls> m_calls;
};

/// Takes the faster of the layout that needs no converting and the one that cuDNN supports most widely.
void addInEitherLayout(Program& program, const std::function<void(ImageLayout)>& addSteps);

} // namespace layerbench::cuda
