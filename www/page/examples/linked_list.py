class Node:
    def __init__(self, val, next):
        self.val = val
        self.next = next


def reverse(node):
    if node.next is None:
        return node
    head = reverse(node.next)
    node.next.next = node
    node.next = None
    return head


xs = Node(1, Node(2, Node(3, None)))
xs = reverse(xs)
