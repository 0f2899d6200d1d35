"""The screens. Each gives its contents and its actions, and a front end draws them."""
