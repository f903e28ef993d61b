#include "../../../Inputs/expect.h"

#include <string.h>

void narrowed(char *p, uint64_t x), widened(char *p, char x);
void to_struct(char *p, uint64_t x), in_place(char *p);
void between_places(char *to, const char *from);
uint32_t from_memory(const char *p), from_array(uint16_t low, uint16_t high);

static char bytes[13];
static char *fresh(void) { return strcpy(bytes, "............"); }
#define LEAVES(call, text) EXPECT((call, !memcmp(bytes, text, sizeof bytes)))

int main(void) {
  const uint64_t letters = 0x6867666564636261;
  LEAVES(narrowed(fresh(), letters), "abcd........");
  LEAVES(widened(fresh(), 'a'), "a\0\0\0........");
  LEAVES(to_struct(fresh(), letters), "abc.........");
  LEAVES(in_place(fresh()), "............");
  LEAVES(between_places(fresh(), "abcdefgh"), "abcdef......");
  EXPECT(from_memory("abcd") == (uint32_t)letters);
  EXPECT(from_array(0x6261, 0x6463) == (uint32_t)letters);
  return report();
}
