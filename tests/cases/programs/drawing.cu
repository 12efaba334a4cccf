// A kernel fills a buffer of OpenGL's, which is then read back through OpenGL.
#define GL_GLEXT_PROTOTYPES
#include <GL/glut.h>
#include <cuda_gl_interop.h>

#include <cstdio>

__global__ void brighten(int* pixels) { pixels[threadIdx.x] += 10; }

int main(int count, char** words) {
    glutInit(&count, words);
    glutCreateWindow("drawing");
    int pixels[4] = {1, 2, 3, 4};
    GLuint buffer;
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, buffer);
    glBufferData(GL_PIXEL_UNPACK_BUFFER, sizeof pixels, pixels, GL_DYNAMIC_DRAW);
    cudaGraphicsResource* resource;
    cudaGraphicsGLRegisterBuffer(&resource, buffer, cudaGraphicsMapFlagsNone);
    cudaGraphicsMapResources(1, &resource);
    int* mapped;
    size_t bytes;
    cudaGraphicsResourceGetMappedPointer((void**)&mapped, &bytes, resource);
    brighten<<<1, 4>>>(mapped);
    cudaGraphicsUnmapResources(1, &resource);
    glGetBufferSubData(GL_PIXEL_UNPACK_BUFFER, 0, bytes, pixels);
    std::printf("%d %d\n", pixels[0], pixels[3]);
}
