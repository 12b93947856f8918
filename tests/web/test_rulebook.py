def test_a_guest_opens_the_rulebook_from_the_table(serve, swap_meet, visit, expect):
    server = serve(swap_meet)
    assert server.fetch(None, "/t/guessed/rulebook.html").status == 404
    page = visit(server.links["Spectators"]).page
    page.get_by_role("button", name="Rules").click()
    with page.context.expect_page() as opened:
        page.get_by_role("link", name="Open the rulebook").click()
    heading = opened.value.get_by_role("heading", name="Components")
    # The table's own policy would block the book's style sheet.
    expect(heading).to_have_css("border-bottom-width", "2px")
