"""What any screen shows and says, as plain data. The Kivy app and the page only draw it."""
