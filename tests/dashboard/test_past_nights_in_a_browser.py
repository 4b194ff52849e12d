from playwright.sync_api import expect

from tests.dashboard.servers import hosting

SHEET = b"Date,ann,Bobby,<b>Dee</b>\n03/04/2024,30,-20,-10\n10/04/2024,-5,,4\n"


def test_a_host_brings_in_a_sheet_corrects_a_night_adds_one_and_undoes_it(page, night):
    def press(name):
        page.get_by_role("dialog").get_by_role("button", name=name, exact=True).click()

    def result(name):
        return page.get_by_label("Standings").get_by_role("row", name=name).locator("td[data-column=Result]")

    with hosting(night) as address:
        page.goto(f"{address}season")
        page.get_by_label("Files of results").set_input_files(
            {"name": "old.csv", "mimeType": "text/csv", "buffer": SHEET}
        )
        expect(page.get_by_role("button", name="Answer what is marked in orange")).to_be_disabled()
        page.get_by_label("Dates", exact=True).select_option("dmy")
        expect(page.get_by_label("Do not sum to zero")).to_contain_text("Apr 10, 2024 $1 short")
        press("Is this Bob?")
        expect(page.get_by_label("Who Bobby is")).to_have_value("Bob")
        expect(page.get_by_label("Do not sum to zero")).to_contain_text("<b>Dee</b> +$4")
        press("Bring in 2 nights")
        expect(result("Bob")).to_have_text("−$20")

        page.get_by_role("button", name="Change the night of Apr 10, 2024").click()
        page.get_by_label("Amount", exact=True).nth(1).fill("5")
        press("Save")
        expect(result("Dee")).to_have_text("−$5")

        page.get_by_role("button", name="Add a past night").click()
        page.get_by_label("Played on").fill("2024-01-05")
        expect(page.get_by_label("Name", exact=True).first).to_have_value("Ann")
        page.get_by_label("Amount", exact=True).first.fill("12")
        page.get_by_label("Name", exact=True).last.fill("Eve")
        page.get_by_label("Won or lost").last.select_option("lost")
        page.get_by_label("Amount", exact=True).last.fill("10")
        press("Add the night")
        expect(page.get_by_role("alert").filter(has_text="wins")).to_have_text(
            "The wins come to $2 more than the losses."
        )
        press("Add the night anyway")
        expect(result("Eve")).to_have_text("−$10")

        page.get_by_role("button", name="Undo: The night of Jan 5, 2024").click()
        press("Undo")
        expect(result("Ann")).to_have_text("+$25")
        page.get_by_role("link", name="Apr 3, 2024").click()
        expect(page.locator("#night-line")).to_contain_text("A past night, which leaves no debts")
        expect(page.locator("#books h2")).to_have_text(["Players"])
