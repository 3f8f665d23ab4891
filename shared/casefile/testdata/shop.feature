@shop
Feature: Account
  Background:
    Given the shop is open

  @TC-4
  Scenario Outline: Sign in
    When I enter "<user>" and <<credential:buyer.password>>
    Then "Hello <user>" is shown
    And I click "Sign out"
    And Goodbye is shown

    Examples:
      | user |
      | zoë  |
    Examples:
      | user | note |
      | a\|b | odd  |

  Rule: Addresses
    Background:
      Given I am signed in

    Example: Save an address
      When I fill in the form
        | City | Oslo |
        | Zip  | 0150 |
      Then the list shows
        """
        Oslo
        """
