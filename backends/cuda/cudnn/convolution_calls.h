/// cuDNN's three calls of one convolution, each with the algorithm that was fastest in a search.
#pragma once

#include "backends/cuda/cudnn/descriptors.h"
#include "backends/cuda/program/program.h"

namespace layerbench::cuda {

enum class ImageLayout { ChannelsLast, ChannelsFirst };

class ConvolutionCalls
{
public:
    enum class Direction { Forward, ImageGradient, KernelGradient };

    /// The views are in cuDNN's order of axes, and the window pads both ends as it does the first.
    ConvolutionCalls(Program& program, const Window& window, Index groups, const View& image, const View& result,
                     ImageLayout layout);

    /// The direction says which of the three arrays is written; the other two are read. The first call searches, and
    /// throws unsupported() if no algorithm works.
    void add(Direction direction, Array image, Array kernel, Array result);
    /// The forward call with cuDNN's epilogue.
    void addWithBiasAndRelu(Array image, Array kernel, const View& bias, Array result);

private:
    using ConvolutionDescriptor = std::shared_ptr<cudnnConvolutionStruct>;

    struct Choice
    {
        ConvolutionDescriptor convolution; ///< one for each direction, since the search sets its math type
        int algorithm = 0;
        std::size_t workspaceBytes = 0;
        std::shared_ptr<const DeviceMemory> workspace;
    };

    ConvolutionDescriptor describeConvolution() const;
    std::string nameOf(std::string_view call, Direction direction) const;
    const Choice& choose(Direction direction, void* image, void* kernel, void* result);
    template <typename Performance, typename Find, typename Size>
    Choice choiceOf(Direction direction, Find find, Size size) const;
    /// Gives the fastest that is exact enough.
    template <typename Performance, typename Find, typename Size>
    Performance search(Direction direction, Find find, Size size) const;

    Program& m_program;
    Window m_window;
    Index m_groups;
    ImageLayout m_layout;
    std::string m_question; ///< describes the convolution among the context's choices
    Shape m_resultShape;
    TensorDescriptor m_image;
    TensorDescriptor m_result;
    std::shared_ptr<cudnnFilterStruct> m_filter;
    std::map<Direction, Choice> m_choices;
};

} // namespace layerbench::cuda
