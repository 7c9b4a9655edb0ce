/// As much of libcuda.so.1 as the CUDA runtime asks for before it turns down the driver of CUDA 11.4.

extern "C" int cuDriverGetVersion(int* version)
{
    *version = 11040;
    return 0;
}
