# Wine's __chkstk does nothing, so a large frame would skip the stack's guard page. This one touches
# each page of the rax bytes below the caller, as Microsoft's does.
    .text
    .globl __chkstk
__chkstk:
    xorl %r10d, %r10d
1:  addq $4096, %r10
    cmpq %rax, %r10
    cmovaq %rax, %r10
    movq %rsp, %r11
    subq %r10, %r11
    testb %al, (%r11)
    cmpq %rax, %r10
    jb 1b
    ret
