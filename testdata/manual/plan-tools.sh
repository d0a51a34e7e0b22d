mkdir -p .specify specs/002-cart
cat >specs/002-cart/tasks.md <<'END'
## Phase 1: The cart
- [x] T001 Create the tables in db/schema.sql
- [ ] T002 [P] Add items to the cart in src/cart.go
- [ ] T003 [P] Remove items from the cart in src/cart.go
- [ ] T004 [P] Show prices in src/price.go
- [ ] T005 Add the checkout in src/checkout.go
END
